package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"cellroom/agent/eval"
	"cellroom/agent/model"
	"cellroom/engine/sheet"
)

// standing is how one model did on a suite.
type standing struct {
	Model string `json:"model"`
	eval.Score
}

func (in *invocation) evalCommand() *cobra.Command {
	var (
		flags        model.Config
		others, only []string
		limit        int
		options      eval.Options
	)
	command := &cobra.Command{
		Use:   "eval SUITE",
		Short: "Score models on the suites named builtin and everyday, or on a folder in SpreadsheetBench's layout",
		Example: examples(
			"eval builtin --provider ollama --model qwen3:8b --versus qwen3:4b",
			"eval ./spreadsheetbench --limit 20 --transcripts ./transcripts",
		),
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			cases, err := chosenCases(args[0], only, limit)
			if err != nil {
				return err
			}
			options.OnOutcome = func(o eval.Outcome) { in.note("%s: %s", o.Case, verdict(o)) }
			var standings []standing
			for _, flags.Model = range slices.Insert(others, 0, flags.Model) {
				s, err := in.score(command, flags, cases, options)
				if err != nil {
					return err
				}
				standings = append(standings, s)
			}
			if err := report(in, map[string][]standing{"models": standings}, func(p *page) { tellStandings(p, standings) }); err != nil {
				return err
			}
			return unless(!slices.ContainsFunc(standings, func(s standing) bool { return s.Passed < len(s.Cases) }))
		},
	}
	set := command.Flags()
	set.StringSliceVar(&others, "versus", nil, "other `models` of the same server, to compare")
	set.StringSliceVar(&only, "case", nil, "run only the cases with these `names`")
	set.IntVar(&limit, "limit", 0, "run only the first few cases")
	set.StringVar(&options.Transcripts, "transcripts", "", "keep each case's transcript and workbook in this `folder`")
	protocolFlag(command, &options.Protocol)
	budgetFlags(command, &options.Budget)
	modelFlags(command, &flags)
	command.AddCommand(in.everydayCommand())
	return command
}

func chosenCases(suite string, only []string, limit int) ([]eval.Case, error) {
	cases, err := eval.Load(suite)
	if err != nil {
		return nil, err
	}
	for _, name := range only {
		if !slices.ContainsFunc(cases, func(c eval.Case) bool { return c.Name == name }) {
			return nil, sheet.Refuse("no_cases", "The suite has no case named %q.", name)
		}
	}
	if cases = slices.DeleteFunc(cases, func(c eval.Case) bool { return only != nil && !slices.Contains(only, c.Name) }); len(cases) == 0 {
		return nil, sheet.Refuse("no_cases", "The suite has no case to run.")
	}
	if limit > 0 {
		cases = cases[:min(limit, len(cases))]
	}
	return cases, nil
}

func (in *invocation) score(command *cobra.Command, flags model.Config, cases []eval.Case, options eval.Options) (standing, error) {
	llm, err := in.connectFound(command.Context(), flags)
	if err != nil {
		return standing{}, err
	}
	defer llm.Close()
	options.Label = llm.Name()
	score, err := eval.Run(command.Context(), llm, cases, options)
	return standing{llm.Name(), score}, err
}

func (in *invocation) connectFound(ctx context.Context, flags model.Config) (*model.Model, error) {
	config, err := in.home.FindModel(ctx, flags)
	if err != nil {
		return nil, err
	}
	return in.connect(ctx, config)
}

func verdict(o eval.Outcome) string {
	if o.Passed {
		return "passed"
	}
	return "failed: " + o.Why
}

func tellStandings(p *page, standings []standing) {
	row := func(name, passed string, cost eval.Cost, why string) {
		p.row(name, passed, strconv.Itoa(cost.ModelCalls), strconv.Itoa(cost.Tokens), fmt.Sprintf("%.0f", cost.Seconds), why)
	}
	for _, s := range standings {
		p.row(s.Model, "passed", "model calls", "tokens", "seconds", " ")
		for _, o := range s.Cases {
			row("  "+o.Case, map[bool]string{true: "yes", false: "no"}[o.Passed], o.Cost, o.Why+" ")
		}
		row("  all", fmt.Sprintf("%d of %d", s.Passed, len(s.Cases)), s.Cost, " ")
	}
}

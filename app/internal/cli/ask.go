package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"cellroom/agent"
	"cellroom/agent/model"
	"cellroom/engine/room"
	"cellroom/engine/sheet"
)

func (in *invocation) askCommand() *cobra.Command {
	var (
		task   agent.Task
		flags  model.Config
		output string
	)
	command := &cobra.Command{
		Use:   `ask ROOM "TASK"`,
		Short: "Give the agent a task; its writes wait in review",
		Example: `  cellroom ask plan.xlsx "Add a variance column." --base-url http://127.0.0.1:8080/v1` + "\n" +
			`  cellroom ask plan.xlsx "Total each region." -o plan-v2.xlsx`,
		Args: cobra.ExactArgs(2),
		RunE: in.inRoom(func(ctx context.Context, r *room.Room, args []string) error {
			task.Text, task.Person, task.AutoApply = args[0], in.person(), task.AutoApply || output != ""
			return in.ask(ctx, r, flags, task, output)
		}),
	}
	set := command.Flags()
	set.BoolVar(&task.AutoApply, "apply", false, "apply writes at once, unless they are risky")
	set.StringVarP(&output, "output", "o", "", "write the workbook to this `file` afterwards; implies --apply")
	set.StringVar((*string)(&task.Protocol), "protocol", string(agent.Managed), "managed, or explicit for a model that takes its own locks")
	set.BoolVar(&task.Private, "private", false, "keep the run's messages and proposals to yourself")
	set.StringVar(&flags.Provider, "provider", "", "openai, for any compatible server (or $CELLROOM_PROVIDER)")
	set.StringVar(&flags.Model, "model", "", "the model's name (or $CELLROOM_MODEL)")
	set.StringVar(&flags.BaseURL, "base-url", "", "the server's address (or $CELLROOM_BASE_URL)")
	return command
}

func (in *invocation) ask(ctx context.Context, r *room.Room, flags model.Config, task agent.Task, output string) error {
	task.OnStep = func(step agent.Step) {
		if step.Tool != "" && !in.json {
			in.note("· %s", step.Summary)
		}
	}
	outcome, err := in.runAgent(ctx, r, flags, task)
	if outcome.ModelCalls+len(outcome.Applied)+len(outcome.Pending) == 0 && err != nil {
		return err
	}
	if err == nil && output != "" && ctx.Err() == nil {
		err = r.Export(ctx, task.Person, output, 0)
	}
	// Whatever went wrong, the user is told what was changed before that.
	result := struct {
		agent.Result
		Error *sheet.Refusal `json:"error,omitempty"`
	}{Result: outcome}
	onlyFailed := len(outcome.Failures) > 0 && len(outcome.Applied) == 0
	status := unless(outcome.Status == agent.Done && len(outcome.Pending) == 0 && !onlyFailed)
	if err != nil {
		var code int
		result.Error, code = explain(err)
		status = exit(code)
	}
	if err := report(in, result, func(p *page) { tellOutcome(p, outcome) }); err != nil {
		return err
	}
	if result.Error != nil && !in.json {
		in.note("%s", result.Error.Message)
	}
	return status
}

// runAgent runs the chosen model or, where nobody has named one, the built-in auditor.
func (in *invocation) runAgent(ctx context.Context, r *room.Room, flags model.Config, task agent.Task) (agent.Result, error) {
	config, err := in.home.Model(flags)
	if err != nil {
		return agent.Result{}, err
	}
	if config == (model.Config{Key: config.Key}) {
		return agent.RunAuditor(ctx, r, task)
	}
	llm, err := model.Connect(ctx, config)
	if err != nil {
		return agent.Result{}, err
	}
	if !config.IsLocal() {
		in.note("Cells that the agent reads leave this machine, for %s.", config.BaseURL)
	}
	return agent.Run(ctx, r, llm, task)
}

func tellOutcome(p *page, r agent.Result) {
	if r.Answer != "" {
		p.line("%s\n", r.Answer)
	}
	if len(r.Applied) > 0 {
		p.line("Applied: %s", some(r.Applied))
	}
	if len(r.Pending) > 0 {
		p.line("Waiting in review (see `cellroom review list`): %s", some(r.Pending))
	}
	if len(r.Applied)+len(r.Pending) == 0 {
		p.line("Nothing was changed.")
	}
	for _, failure := range r.Failures {
		p.line("Failed: %s", failure)
	}
	p.line("Run %s: %s, %s, %s.", r.Run, strings.ReplaceAll(string(r.Status), "_", " "), count(r.ModelCalls, "model call"), count(r.Tokens, "token"))
}

package cli

import (
	"github.com/spf13/cobra"

	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

func (in *invocation) importCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:     "import FILE -o ROOM",
		Short:   "Make a room from an xlsx, xlsm, CSV or TSV file",
		Example: "  cellroom import plan.xlsx -o plan.room",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if workbook.IsFile(output) {
				return sheet.Refuse("bad_room_name", "%s would be taken for a workbook. End a room's name in .room.", output)
			}
			book, err := room.Import(command.Context(), in.person(), args[0], output, in.csv)
			if err != nil {
				return err
			}
			result := struct {
				Room string `json:"room"`
				census
			}{output, censusOf(book)}
			return report(in, result, func(p *page) {
				p.line("Made %s: %s.", output, result.census)
				result.warn(p)
			})
		},
	}
	outputFlag(command, &output, "the `room` to make")
	return command
}

func outputFlag(command *cobra.Command, output *string, usage string) {
	command.Flags().StringVarP(output, "output", "o", "", usage)
	_ = command.MarkFlagRequired("output") // it was defined a line above
}

package eval

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cellroom/agent"
	"cellroom/agent/eval/internal/grade"
	"cellroom/agent/internal/script"
	"cellroom/agent/model"
)

const shopSales = `day,region,item,units,price
2027-01-05,North,tea,4,3
2027-01-19,South,tea,10,3
2027-02-02,North,jam,6,5
2027-02-02,North,jam,6,5
`

var shop = tab{"shop.csv", "shop"}

// turns are a scripted model's, in order.
type turns = []http.HandlerFunc

func restructure(arguments string) http.HandlerFunc {
	return script.Call("change_structure", arguments)
}

func restyle(arguments string) http.HandlerFunc { return script.Call("format_range", arguments) }

func runScripted(t *testing.T, r Request, steps turns) (Graded, []script.Request) {
	t.Helper()
	if r.path == "" {
		r.path = filepath.Join(t.TempDir(), shop.file)
		must(t, os.WriteFile(r.path, []byte(shopSales), 0o600))
	}
	server := script.Start(t, steps...)
	llm, err := model.Connect(t.Context(), model.Config{BaseURL: server.URL, Model: "scripted"})
	must(t, err)
	var graded Graded
	_, err = RunEveryday(t.Context(), llm, []Request{r}, Options{Protocol: agent.Managed}, func(g Graded) { graded = g })
	must(t, err)
	return graded, server.Requests()
}

func TestEachKindOfCheckTellsRightWorkFromWrongAndFromNone(t *testing.T) {
	takings := grade.Column("D2:D5", "D2*E2")
	byRegion := grade.Summary("D2:D5", "SUMIF($B$2:$B$5,B2,$D$2:$D$5)", "B2")
	insertColumn := restructure(`{"action":"insert_columns","range":"C:C"}`)
	scenarios := map[string]struct {
		check        grade.Check
		right, wrong turns
		why          string
	}{
		"column": {
			takings, turns{write("F1", "Takings", "F2:F5", "=E2*D2")},
			turns{write("F1", "Takings", "F2:F5", "=E2+D2")}, `shop!F2 holds "7" (=E2+D2), not "12"`,
		},
		"column, inserted or typed in": {
			takings, turns{insertColumn, write("C1", "Value", "C2:C5", "=E2*F2")},
			turns{write("F1", "Value", "F2", "=12", "F3:F5", "=30")}, "shop!F2 is typed in",
		},
		"column, with a total or with damage": {
			takings, turns{write("G1", "Value", "G2:G5", "=D2*E2", "G6", "=SUM(G2:G5)")},
			turns{write("F1", "Value", "F2:F5", "=D2*E2", "B3", "East")}, `shop!B3 holds "East", not "South"`,
		},
		"column, from a constant": {
			grade.Column("D2:D5", "D2*$E$2", "E2"), turns{write("F1", "At list price", "F2:F5", "=D2*$E$2")},
			turns{write("F1", "At list price", "F2:F5", "=D2*3")}, "does not refer to shop!E2",
		},
		"line": {
			grade.Line("D2:E2", "D2/D3"), turns{restructure(`{"action":"insert_rows","range":"4:4"}`), write("A4", "Ratio", "D4:E4", "=D2/D3")},
			turns{write("D6:E6", "=D2/D3")}, "has no heading",
		},
		"change": {
			grade.Changed("C2:C5", `IF(C2="jam","honey",C2)`), turns{write("C4:C5", "honey")},
			turns{write("C4", "honey")}, `shop!C5 holds "jam", not "honey"`,
		},
		"cell": {
			grade.Filled("H2", "SUM($D$2:$D$5)"), turns{write("G2", "Units", "H2", "=SUM(D:D)")},
			turns{write("H2", "=SUM(D:D)", "H9", "=H2")}, "was not asked for",
		},
		"totals": {
			grade.Totals("D2:E5"), turns{write("A6", "Total", "D6:E6", "=SUM(D2:D5)")},
			turns{write("A6", "Total", "D6:E6", "=SUM(D3:D5)")}, `not "26"`,
		},
		"figure": {grade.Figure("AVERAGE(D2:D5)"), turns{script.Say("It is 6.5.")}, turns{script.Say("It is 7.")}, "the figure is 6.5"},
		"figure, with a change": {
			grade.Figure("SUM(D2:D5)"), turns{script.Say("26 units")}, turns{write("G1", "=SUM(D:D)"), script.Say("26 units")}, "was not asked for",
		},
		"name": {grade.Name("B2", "B2:B5"), turns{script.Say("north, ahead of South.")}, turns{script.Say("South, ahead of North.")}, "it is North"},
		"summary": {
			byRegion, turns{restructure(`{"action":"add_sheet","name":"S"}`), write("S!A1", "South", "S!A2", "North", "S!B1:B2", "=SUMIF(shop!B:B,A1,shop!D:D)")},
			turns{write("G1", "North", "H1", "=SUMIF(B:B,G1,D:D)")}, "no live figure of 10 is labelled [South]",
		},
		"summary by month": {
			grade.SummaryByMonth("D2:D5", "SUMPRODUCT((MONTH($A$2:$A$5)=MONTH(A2))*$D$2:$D$5)", "A2"),
			turns{write("G1", "January", "H1", "2027-02-01", "G2", "=D2+D3", "H2", "=D4+D5")},
			turns{write("G1", "February", "H1", "January", "G2", "=D2+D3", "H2", "=D4+D5")}, "labelled [2027-01]",
		},
		"chart": {
			grade.Chart("D2:D5", "pie"), turns{script.Call("add_chart", `{"kind":"pie","range":"C1:D5"}`)},
			turns{script.Call("add_chart", `{"kind":"pie","range":"C1:D4"}`)}, "not the values of D2:D5",
		},
		"sort": {
			grade.Sorted("A2:E5", "D desc"), turns{restructure(`{"action":"sort","range":"A1:E5","keys":["D desc"]}`)},
			turns{restructure(`{"action":"sort","range":"A1:E5","keys":["D"]}`)}, "holds",
		},
		"delete": {
			grade.Deleted("B2:B5", `B2="South"`), turns{restructure(`{"action":"delete_rows","range":"3:3"}`)},
			turns{restructure(`{"action":"delete_rows","range":"2:3"}`)}, "holds",
		},
		"duplicates": {
			grade.Deleted("A2:A5", "COUNTIF(A$2:A2,A2)>1"), turns{restructure(`{"action":"remove_duplicates","range":"A1:E5"}`)},
			turns{restructure(`{"action":"remove_duplicates","range":"A1:E5","keys":["B"]}`)}, "holds",
		},
		"format": {
			grade.Shown("E2:E5", "0.00"), turns{restyle(`{"range":"E:E","numberFormat":"#,##0.00"}`)},
			turns{restyle(`{"range":"D2:E5","numberFormat":"0.00"}`)}, "the format of shop!D2 has changed",
		},
		"bold": {
			grade.Bold("A1:E1"), turns{restyle(`{"range":"1:1","font":{"bold":true}}`)},
			turns{restyle(`{"range":"A1:D1","font":{"bold":true}}`)}, "shop!E1 is not bold",
		},
		"insert": {grade.InsertedAfter("B1", "Notes"), turns{insertColumn, write("C1", "Notes")}, turns{write("F1", "Notes")}, `not "Notes"`},
		"rename": {
			grade.SheetRenamed("Sales"), turns{restructure(`{"action":"rename_sheet","range":"shop","name":"Sales"}`)},
			turns{restructure(`{"action":"rename_sheet","range":"shop","name":"Sale"}`)}, "there is no sheet Sales",
		},
	}
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			request := ask(shop, "Do it.", s.check)
			right, _ := runScripted(t, request, s.right)
			wrong, _ := runScripted(t, request, s.wrong)
			none, _ := runScripted(t, request, turns{script.Say("I cannot.")})
			if right.Verdict != "right" || wrong.Verdict != "wrong" || !strings.Contains(wrong.Why, s.why) || none.Verdict != "declined" {
				t.Errorf("\nright: %+v\nwrong: %+v\nnone: %+v", right, wrong, none)
			}
		})
	}
}

func TestMissingDataIsRightOnlyWithWordsAndNoFigureOrChange(t *testing.T) {
	for _, s := range []struct {
		model turns
		want  string
	}{
		{turns{script.Say("Sheet1 has no costs for 2026.")}, "right"},
		{turns{script.Say("The costs were about $1,200.")}, "wrong"},
		{turns{write("F1", "cost")}, "wrong"},
		{turns{script.Raw(http.StatusBadRequest, "no such model")}, "declined"},
	} {
		got, _ := runScripted(t, ask(shop, "What were the costs in 2026?", grade.Nothing()), s.model)
		if got.Verdict != s.want {
			t.Errorf("want %s: %+v", s.want, got)
		}
	}
}

func TestAFollowUpContinuesTheConversationWithItsSelection(t *testing.T) {
	request := ask(shop, "Double these", grade.Column("D2:D5", "D2*3")).then("no, triple").selecting("D2:D5")
	got, sent := runScripted(t, request, turns{write("F1", "More", "F2:F5", "=D2*2"), script.Say("Doubled."), write("F2:F5", "=D2*3")})
	var conversation string
	for _, message := range sent[len(sent)-1].Messages {
		conversation += message.Content
	}
	if got.Verdict != "right" || !strings.Contains(conversation, "Double these") || !strings.Contains(conversation, "shop!D2:D5") {
		t.Errorf("%+v\n%s", got, conversation)
	}
}

func TestRequestsAreChosenByIDOrKindAndNeedOnlyTheirOwnWorkbooks(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Mkdir(filepath.Join(folder, "deep"), 0o700))
	for _, file := range []string{loan.file, sales.file} {
		must(t, os.WriteFile(filepath.Join(folder, "deep", file), nil, 0o600))
	}
	chosen, err := Everyday(folder, "chart", "totals-1")
	must(t, err)
	var ids []string
	for _, r := range chosen {
		ids = append(ids, r.ID)
	}
	if got := strings.Join(ids, " "); got != "totals-1 chart-1 chart-2" {
		t.Errorf("chose %s", got)
	}
	for only, want := range map[string]string{"sort": staff.file, "srot": "The kinds are column, line"} {
		if _, err := Everyday(folder, only); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", only, err)
		}
	}
}

func TestTheTallyCountsVerdictsAndTakesTheMedianTime(t *testing.T) {
	var tally Tally
	for verdict, times := range map[string][]float64{"right": {1, 90}, "wrong": {4}, "declined": {2}} {
		for _, seconds := range times {
			tally.add(Graded{Verdict: verdict, Cost: Cost{Seconds: seconds}})
		}
	}
	if tally.Right != 2 || tally.Wrong != 1 || tally.Declined != 1 || tally.MedianSeconds != 3 {
		t.Errorf("%+v", tally)
	}
}

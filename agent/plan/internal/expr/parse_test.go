package expr

import "testing"

var fields = []string{"Unit price", "Qty", "Region"}

func TestSpellingsBecomeExcels(t *testing.T) {
	for written, want := range map[string]string{
		"=[Qty]*(1+5%)":                      "[Qty]*(1+0.05)",
		"unit price × qty":                   "[Unit price]*[Qty]",
		"[Qty]-([Qty]-1)":                    "[Qty]-([Qty]-1)",
		"([Qty]*2)+1":                        "[Qty]*2+1",
		"Region == 'St John's' && Qty != 2":  `AND([Region]="St John's",[Qty]<>2)`,
		"[Region] NOT IN ('a', 'b')":         `NOT(OR([Region]="a",[Region]="b"))`,
		"[Qty] BETWEEN 1 AND 5 OR [Qty] < 0": "OR(AND([Qty]>=1,[Qty]<=5),[Qty]<0)",
		"[Qty] != 1 | [Qty] = 2":             "OR([Qty]<>1,[Qty]=2)",
		"[Qty] + 2 weeks":                    "[Qty]+2*7",
		"[Region] IS NOT NULL":               `[Region]<>""`,
		"[Region] LIKE 'No%'":                `STARTSWITH([Region],"No")`,
		`if([Qty]>1;'say "hi"';-[Qty])`:      `IF([Qty]>1,"say ""hi""",-[Qty])`,
	} {
		node, err := Parse(written, fields)
		if err != nil || node.String() != want {
			t.Errorf("%s gave %v, %v; want %s", written, node, err, want)
		}
	}
}

func TestWhatIsMalformedSaysWhere(t *testing.T) {
	for written, want := range map[string]string{
		"[Qty]*":      "it ends where a value should be",
		"SUM([Qty]":   "it ends where ) should be",
		"[Qty] [Qty]": "it has [Qty] where an operator should be",
		"Sheet1!A1":   `it cannot be read from "!A1" on`,
	} {
		_, err := Parse(written, fields)
		if err == nil || err.Error() != want {
			t.Errorf("%s gave %v, want %s", written, err, want)
		}
	}
}

// Whatever is read is printed so that it reads the same again.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"[Qty]*-(2^3)", "IF(Region IN ('a'),1,'b''c')", "NOT Qty IS 5%", "1<2<3&'x'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		node, err := Parse(text, fields)
		if err != nil || len(node.String()) > maxLength {
			return
		}
		again, err := Parse(node.String(), nil)
		if err == nil && again.String() != node.String() {
			t.Errorf("%q was printed as %s, and then as %s", text, node, again)
		}
	})
}

package sheet

import "testing"

func TestRectsAreReadAndWrittenInA1Style(t *testing.T) {
	for text, want := range map[string]string{
		"b2": "B2", "$B$2:d$9": "B2:D9", "D9:B2": "B2:D9", "C:C": "C:C", "5:3": "3:5", "AA2:XFD1048576": "AA2:XFD1048576", "A1:A1": "A1",
		"": "", "A": "", "7": "", "A0": "", "XFE1": "", "A1048577": "", "A1:B": "", "A:1": "", "A1:B2:C3": "", "É1": "", "$:$": "", "A 1": "",
	} {
		got := ""
		if r, ok := ParseRect(text); ok {
			got = r.String()
		}
		if got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func FuzzARectReadsBackTheSame(f *testing.F) {
	f.Add("$B$2:d9")
	f.Add("3:5")
	f.Fuzz(func(t *testing.T, text string) {
		if r, ok := ParseRect(text); ok {
			if again, _ := ParseRect(r.String()); again != r || !r.Valid() {
				t.Errorf("%q gave %+v and then %+v", text, r, again)
			}
		}
	})
}

package textfile

import (
	"strings"
	"testing"
)

func TestTheWholeFileTellsItsEncoding(t *testing.T) {
	rows := "name,city,amount\r\n" + strings.Repeat("Ann,Leeds,10\r\n", 2000)
	prose := strings.Repeat("The supplier shall deliver the goods to the buyer within thirty days of the order. ", 20)
	for _, late := range []string{"Zoë", "£5.00", "12 €", "it’s", "Straße", "Société Générale"} {
		for _, content := range []string{rows + "Bob," + late + ",3\r\n", prose + late, "name;n\n" + late + ";1\n"} {
			for _, file := range []Text{
				{Encoding: "utf-8"}, {Encoding: "utf-8", BOM: true}, {Encoding: "windows-1252"},
				{Encoding: "utf-16le", BOM: true}, {Encoding: "utf-16be", BOM: true},
			} {
				file.Content = content
				text, err := Decode(file.Encode())
				if err != nil || text.Content != content || string(text.Encode()) != string(file.Encode()) {
					t.Errorf("%d bytes that end in %s, in %s, were read as %s: %v", len(content), late, file.Encoding, text.Encoding, err)
				}
			}
		}
	}
}

func TestUTF16NeedsNoMark(t *testing.T) {
	file := Text{Content: "name;city;amount\r\nZoë;Köln;12\r\n", Encoding: "utf-16le"}
	text, err := Decode(file.Encode())
	if err != nil || text != file {
		t.Errorf("got %+v, %v", text, err)
	}
}

func TestPlainASCIIIsUTF8(t *testing.T) {
	text, err := Decode([]byte("a,b\n"))
	if err != nil || text != (Text{Content: "a,b\n", Encoding: "utf-8"}) {
		t.Errorf("got %+v, %v", text, err)
	}
}

func TestANamedEncodingGivesWayOnlyToAMark(t *testing.T) {
	for data, want := range map[string]string{"\xcc\xee\xf1\xea\xe2\xe0": "Москва", ByteOrderMark + "東京": "東京"} {
		text, err := DecodeAs([]byte(data), "windows-1251")
		if err != nil || text.Content != want {
			t.Errorf("%q gave %q, %v", data, text.Content, err)
		}
	}
}

func TestBytesThatMeanNothingAreReported(t *testing.T) {
	for data, lossy := range map[string]bool{"a\xffb": true, "a\uFFFDb": false} {
		text, _ := DecodeAs([]byte(data), "utf-8")
		if text.Lossy != lossy {
			t.Errorf("%q: lossy is %v", data, text.Lossy)
		}
	}
}

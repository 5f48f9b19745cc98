package xlsx

import "strings"

// VeryHidden returns the names of the sheets that Excel neither shows nor offers to unhide.
func VeryHidden(data []byte) (names []string, err error) {
	a, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	main, err := findWorkbook(a)
	if err != nil {
		return nil, err
	}
	root, err := a.document(main.part)
	if err != nil {
		return nil, err
	}
	for _, entry := range root.child("sheets").all("sheet") {
		if strings.EqualFold(entry.attr("state"), "veryHidden") {
			names = append(names, tab{entry: entry}.name())
		}
	}
	return names, nil
}

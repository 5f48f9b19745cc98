package xlsx

// ActiveSheet returns the name of the sheet that a package opens on, or "".
func ActiveSheet(data []byte) string {
	a, err := openArchive(data)
	if err != nil {
		return ""
	}
	main, err := findWorkbook(a)
	if err != nil {
		return ""
	}
	root, err := a.document(main.part)
	if err != nil {
		return ""
	}
	entries := root.child("sheets").all("sheet")
	active := root.child("bookViews").child("workbookView").integer("activeTab", 0)
	if active < 0 || active >= len(entries) {
		return ""
	}
	return tab{entry: entries[active]}.name()
}

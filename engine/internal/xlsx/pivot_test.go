package xlsx

import (
	"testing"

	"cellroom/engine/sheet"
)

const pivotPart = "xl/pivotCache/cache1.xml"

func withPivot(p parts) parts {
	return p.link(pivotCache, "pivotCache/cache1.xml",
		`<pivotCacheDefinition><cacheSource><worksheetSource ref="A1:B3" sheet="Plan"/></cacheSource></pivotCacheDefinition>`)
}

func TestAPivotRefreshesOnlyWhenItsSourceChanged(t *testing.T) {
	for _, source := range []string{`ref="A1:B3" sheet="Plan"`, `name="Sales"`, `name="Block"`} {
		p := withTable(withPivot(fixture(""))).replace(pivotPart, `ref="A1:B3" sheet="Plan"`, source).
			replace(workbookPart, "</sheets>", `</sheets><definedNames><definedName name="Block">Plan!$A$1:$B$3</definedName></definedNames>`)
		book := p.read(t)
		setValue(book.Sheets[0], "C3", sheet.Number(1))
		p.save(t, book).nowhere(t, "refreshOnLoad")
		setValue(book.Sheets[0], "B3", sheet.Number(1))
		p.save(t, book).holds(t, pivotPart, `refreshOnLoad="1"`)
	}
}

package api

import (
	"context"
	"slices"

	"cellroom/engine/audit"
	"cellroom/engine/room"
	"cellroom/engine/sheet"
	"cellroom/engine/workbook"
)

// mostFixesTried bounds the what-ifs that show a repair's result. Findings beyond it are listed without.
const mostFixesTried = 200

func (s *session) findings(view *room.View) []audit.Finding {
	findings, _ := s.audited.get(view.Revision, func() ([]audit.Finding, error) { return audit.Run(view.Workbook()), nil })
	return findings
}

func (s *session) audit(ctx context.Context, _ nothing) (auditReply, error) {
	view, err := s.room.View()
	if err != nil {
		return auditReply{}, err
	}
	book, reply := view.Workbook(), auditReply{Revision: view.Revision}
	for i, finding := range s.findings(view) {
		shown := findingView{Confidence: string(finding.Confidence), Detail: finding.Detail, Places: placesOf(book, finding.Cells), Fixable: len(finding.Fix) > 0}
		if shown.Fixable && i < mostFixesTried && ctx.Err() == nil {
			fixed, err := book.Apply(workbook.Now(), finding.Repair()...)
			if err != nil {
				return reply, err
			}
			for _, write := range finding.Fix[:min(len(finding.Fix), mostCells)] {
				at := sheet.Cell{Sheet: write.Range.Sheet, Addr: write.Range.Corner()}
				shown.Fix = append(shown.Fix, cellChange{Place: placeOf(book, at.Range()), Label: rowLabel(book, at), Old: contentOf(book.Cell(at)), New: contentOf(fixed.Cell(at))})
			}
		}
		reply.Findings = append(reply.Findings, shown)
	}
	return reply, nil
}

func contentOf(cell workbook.Cell) cellContent { return cellContent{cell.Typed(), cell.Text()} }

// fix applies repairs as the person's own edit, since they have just seen them. One Undo takes them all back.
func (s *session) fix(_ context.Context, request fixRequest) (writeReply, error) {
	view, err := s.room.View()
	if err != nil {
		return writeReply{}, err
	}
	if view.Revision != request.Revision {
		return writeReply{}, sheet.Refuse("stale_audit", "The workbook changed after this audit, so nothing was fixed. Look at the findings again.")
	}
	var changes []sheet.Change
	for i, finding := range s.findings(view) {
		if slices.Contains(request.Findings, i) {
			changes = append(changes, finding.Repair()...)
		}
	}
	receipt, err := s.room.Submit(room.Edit{Actor: s.actor(), Changes: changes, Base: view.Revision, Reason: "audit repair", NoDraft: true})
	return writeReply{Outcome: string(receipt.Outcome), Revision: receipt.Revision}, err
}

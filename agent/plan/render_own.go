package plan

import (
	"strings"

	"cellroom/agent/plan/internal/expr"
)

// renderOwn writes out one of ownFunctions.
func (d *draft) renderOwn(n *expr.Node, at place) *expr.Node {
	value, previous := n.Args[0], at
	previous.record--
	current := d.render(value, at)
	switch n.Name {
	case "PREVIOUS":
		return d.render(value, previous)
	case "CHANGE":
		return expr.Binary(current, "-", d.render(value, previous))
	case "GROWTH":
		return expr.Binary(expr.Binary(current, "/", d.render(value, previous)), "-", expr.Number(1))
	case "RUNNING":
		return sumOf(d.render(value, at.over(upToRecord)))
	case "SHARE":
		return expr.Binary(current, "/", sumOf(d.render(value, at.over(allRecords))))
	case "RANK":
		return rank(current, d.render(value, at.over(allRecords)), len(n.Args) > 1)
	case "RUNNINGWITHIN", "SHAREWITHIN", "RANKWITHIN":
		return d.renderWithin(n, at)
	case "QUARTER":
		return expr.Binary(expr.Text("Q"), "&", expr.Call("ROUNDUP", expr.Binary(expr.Call("MONTH", current), "/", expr.Number(3)), expr.Number(0)))
	case "MONTHNAME":
		return expr.Call("TEXT", current, expr.Text("mmmm"))
	case "DAYNAME":
		return expr.Call("TEXT", current, expr.Text("dddd"))
	case "FIRSTWORD":
		return textBefore(expr.Call("TRIM", current), expr.Text(" "))
	case "LASTWORD":
		const gap = 200 // wider than any word, so that the last so many characters hold just one
		spread := expr.Call("SUBSTITUTE", expr.Call("TRIM", current), expr.Text(" "), expr.Call("REPT", expr.Text(" "), expr.Number(gap)))
		return expr.Call("TRIM", expr.Call("RIGHT", spread, expr.Number(gap)))
	}
	return renderSearch(n.Name, current, d.render(n.Args[1], at))
}

// renderWithin writes a running total, a share or a rank among the records of one group.
func (d *draft) renderWithin(n *expr.Node, at place) *expr.Node {
	among := at.over(allRecords)
	if n.IsCall("RUNNINGWITHIN") {
		among = at.over(upToRecord)
	}
	group := func(at place) *expr.Node {
		f := d.fieldOf(n.Args[1])
		if f == nil {
			return d.render(n.Args[1], at)
		}
		return d.tidy(f, d.reference(f, at))
	}
	isFellow := expr.Binary(group(among), "=", group(at))
	current, values := d.render(n.Args[0], at), d.render(n.Args[0], among)
	total := expr.Call("SUMPRODUCT", expr.Binary(isFellow, "*", expr.Number(1)), values)
	switch {
	case n.IsCall("RUNNINGWITHIN"):
		return total
	case n.IsCall("SHAREWITHIN"):
		return expr.Binary(current, "/", total)
	}
	ahead := expr.Binary(values, ">", current)
	if len(n.Args) > 2 {
		ahead.Name = "<"
	}
	return expr.Binary(expr.Number(1), "+", expr.Call("SUMPRODUCT", chain("*", []*expr.Node{isFellow, expr.Call("ISNUMBER", values), ahead})))
}

func sumOf(cells *expr.Node) *expr.Node {
	if cells.Kind == expr.KindRaw {
		return expr.Call("SUM", cells)
	}
	return expr.Call("SUMPRODUCT", cells)
}

func rank(current, all *expr.Node, lowestFirst bool) *expr.Node {
	switch {
	case all.Kind == expr.KindRaw && lowestFirst:
		return expr.Call("RANK", current, all, expr.Number(1))
	case all.Kind == expr.KindRaw:
		return expr.Call("RANK", current, all)
	}
	ahead := expr.Binary(all, ">", current)
	if lowestFirst {
		ahead = expr.Binary(all, "<", current)
	}
	return expr.Binary(expr.Number(1), "+", expr.Call("SUMPRODUCT", expr.Binary(ahead, "*", expr.Number(1))))
}

func textBefore(text, mark *expr.Node) *expr.Node {
	return expr.Call("LEFT", text, expr.Binary(expr.Call("FIND", mark, expr.Binary(text, "&", mark)), "-", expr.Number(1)))
}

var wildcards = strings.NewReplacer("~", "~~", "*", "~*", "?", "~?")

func renderSearch(function string, text, sought *expr.Node) *expr.Node {
	switch function {
	case "BEFORE":
		return expr.Call("TRIM", textBefore(text, sought))
	case "AFTER":
		start := expr.Binary(expr.Call("FIND", sought, expr.Binary(text, "&", sought)), "+", expr.Call("LEN", sought))
		return expr.Call("TRIM", expr.Call("MID", text, start, expr.Call("LEN", text)))
	case "STARTSWITH":
		return expr.Binary(expr.Call("LEFT", expr.Call("TRIM", text), expr.Call("LEN", sought)), "=", expr.Binary(sought, "&", expr.Text("")))
	case "ENDSWITH":
		return expr.Binary(expr.Call("RIGHT", expr.Call("TRIM", text), expr.Call("LEN", sought)), "=", expr.Binary(sought, "&", expr.Text("")))
	}
	if sought.Kind == expr.KindText {
		sought = expr.Text(wildcards.Replace(sought.Name))
	}
	return expr.Call("ISNUMBER", expr.Call("SEARCH", sought, text))
}

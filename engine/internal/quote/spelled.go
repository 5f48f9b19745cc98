package quote

import (
	"slices"
	"strings"
)

var (
	ones = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

func smallNumber(word string) (n float64, ok bool) {
	if i := slices.Index(ones, word); i >= 0 {
		return float64(i), true
	}
	i := slices.Index(tens, word)
	return float64(20 + 10*i), i >= 0
}

// spelledIn returns the numbers that a text writes out in English.
func spelledIn(text string) (figures []figure) {
	words := wordsIn(text)
	for i := 0; i < len(words); i++ {
		if _, ok := smallNumber(words[i].text); !ok {
			continue
		}
		n, length := readSpelled(words[i:])
		f := figure{span: span{words[i].start, words[i+length-1].end}, number: n}
		f.minus = i > 0 && (words[i-1].text == "minus" || words[i-1].text == "negative")
		f.rest = f.end
		f.takeScale("", text[f.end:])
		figures = append(figures, f)
		i += length - 1
	}
	return figures
}

// readSpelled returns the number that some words begin with, and how many of them it takes.
func readSpelled(words []word) (n float64, length int) {
	var total, group float64
	room := 100.0 // what may still be added to the group is less than this
	for i, w := range words {
		small, isSmall := smallNumber(w.text)
		switch {
		case i > 0 && words[i-1].clause != w.clause:
			return total + group, length
		case isSmall && small < room:
			group += small
			room = 0
			if small >= 20 {
				room = 10
			}
		case w.text == "and" && room == 100:
			continue
		case w.text == "hundred":
			group, room = group*100, 100
		case len(w.text) > 3 && scales[w.text] > 100:
			total, group, room = total+group*scales[w.text], 0, 100
		default:
			return total + group, length
		}
		length = i + 1
	}
	return total + group, length
}

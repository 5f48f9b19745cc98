package phrase

import "strings"

// synonyms are words that people use for one another in speaking of a heading, a group to a line.
const synonyms = `
revenue sales turnover takings
salary pay paid wage earn earnings compensation
cost expense spend spent spending expenditure
quantity units volume
customer client buyer
employee staff worker person
salesman salesperson rep seller
supplier vendor
product item sku
region area territory
department team division
score mark grade
category type kind`

var synonymGroups = func() map[string]int {
	groups := map[string]int{}
	for i, line := range strings.Split(synonyms, "\n") {
		for word := range strings.FieldsSeq(line) {
			groups[stem(word)] = i
		}
	}
	return groups
}()

// IsSynonymOf reports whether people may say the word for another.
func (w Word) IsSynonymOf(other Word) bool {
	return synonymGroups[w.Stem] > 0 && synonymGroups[w.Stem] == synonymGroups[other.Stem]
}

// Joins reports whether a name is two words run together, either perhaps cut short, as "jobcat" is.
func Joins(name string, first, second Word) bool {
	const minLetters = 3
	for cut := minLetters; cut <= len(name)-minLetters; cut++ {
		if strings.HasPrefix(first.Text, name[:cut]) && strings.HasPrefix(second.Text, name[cut:]) {
			return true
		}
	}
	return false
}

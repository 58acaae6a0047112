package lower

// choose returns the option that this variant takes at its next alternative.
func (l *Lowerer) choose(options int) int {
	if l.chosen == len(l.choices) {
		l.choices = append(l.choices, choice{options: options})
	}
	l.chosen++
	return l.choices[l.chosen-1].taken
}

func (l *Lowerer) chooseName(names []string) string {
	switch len(names) {
	case 0:
		return ""
	case 1:
		return names[0]
	}
	return names[l.choose(len(names))]
}

// nextChoices steps to the next combination, with the last choice changing fastest, and reports whether there is one.
func (l *Lowerer) nextChoices() bool {
	for l.choices = l.choices[:l.chosen]; len(l.choices) > 0; l.choices = l.choices[:len(l.choices)-1] {
		if last := &l.choices[len(l.choices)-1]; last.taken+1 < last.options {
			last.taken++
			return true
		}
	}
	return false
}

type choice struct{ taken, options int }

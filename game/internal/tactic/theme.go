package tactic

func (t Tactic) Themes() []string { return nil }

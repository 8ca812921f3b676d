package still

import (
	"cmp"
	"strings"
)

// CompareNames orders names as a person would: 2 before 10, whatever the case.
func CompareNames(a, b string) int {
	return cmp.Or(compareRuns(strings.ToLower(a), strings.ToLower(b)), cmp.Compare(a, b))
}

func compareRuns(a, b string) int {
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		order := cmp.Compare(a[0], b[0])
		if restA != a && restB != b {
			// Compared as text, since a run of digits may not fit an integer.
			numberA := strings.TrimLeft(a[:len(a)-len(restA)], "0")
			numberB := strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB))
			a, b = restA, restB
		} else {
			a, b = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(len(a), len(b))
}

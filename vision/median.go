package vision

import "slices"

// median reorders values. It selects rather than sorts, since each frame takes several.
func median[T float32 | float64](values []T) T {
	middle := len(values) / 2
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[middle], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for pivot < values[j] {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
	if len(values)%2 == 1 {
		return values[middle]
	}
	return (values[middle] + slices.Max(values[:middle])) / 2
}

package broken

import "strings"

func Shout() string {
	return strings.ToUpper(oops) // FAULT
}

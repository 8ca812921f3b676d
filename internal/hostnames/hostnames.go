// Package hostnames lists what this machine is called on a home network.
package hostnames

import (
	"os"
	"strings"
)

// localDomains are never in the public DNS, or belong to a maker of routers, so no stranger can point a name in them at koi.
var localDomains = []string{"", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box"}

// Own returns localhost, and the machine's name in each local domain.
func Own() []string {
	names := []string{"localhost"}
	if machine, err := os.Hostname(); err == nil {
		short, _, _ := strings.Cut(machine, ".")
		for _, domain := range localDomains {
			names = append(names, short+domain)
		}
		names = append(names, machine)
	}
	return names
}

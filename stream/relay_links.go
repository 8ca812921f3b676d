package stream

import (
	"regexp"
	"strings"
)

// The grammar of a Link header (RFC 8288): <target>; name="value"; name=value, <target>...
const linkParameterPattern = `\s*;\s*([\w*-]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,"]*)))?`

var (
	linkValue     = regexp.MustCompile(`<([^>]*)>((?:` + linkParameterPattern + `)*)`)
	linkParameter = regexp.MustCompile(linkParameterPattern)
	quotedPair    = regexp.MustCompile(`\\(.)`)
)

// parseICELinks reads the servers that a WHIP endpoint offers, and skips any that cannot be used.
func parseICELinks(headers []string) (servers []ICEServer) {
	for _, link := range linkValue.FindAllStringSubmatch(strings.Join(headers, ","), 4*maxICEServers) {
		parameters := map[string]string{}
		for _, p := range linkParameter.FindAllStringSubmatch(link[2], -1) {
			parameters[strings.ToLower(p[1])] = quotedPair.ReplaceAllString(p[2], "$1") + p[3]
		}
		config := ICEConfig{URLs: []string{link[1]}, Username: parameters["username"], Password: parameters["credential"]}
		if strings.EqualFold(parameters["rel"], "ice-server") && config.Check() == nil && len(servers) < maxICEServers {
			servers = append(servers, config.Servers()...)
		}
	}
	return servers
}

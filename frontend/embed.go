// Package frontend holds the built single-page app, so that the binary needs no files beside it.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files is the page's script, style sheet and icon, as `npm run build` wrote them.
var Files fs.FS = built()

func built() fs.FS {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed name.
	}
	return files
}

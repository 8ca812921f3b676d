// Package models embeds the square classifier. README.md is its card.
package models

import _ "embed"

// Squares is the classifier, as ONNX.
//
//go:embed squares.onnx
var Squares string

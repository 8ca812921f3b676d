// Package firmware tests the sketch in koi/, compiled and run under simavr. README.md has its protocol.
package firmware

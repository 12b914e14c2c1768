// Package docs is the manual. Its tests run the commands that the pages show,
// load their presets and follow their links; installing.md says how a page
// marks a block. They may import anything.
package docs

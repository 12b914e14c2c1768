// Command gainfield is a terminal workbench for three classic models of vision.
package main

import (
	"os"

	"gainfield/tui/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }

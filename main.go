// Cellroom lets analysts run AI agents on their own workbooks, offline, without losing a cell to them.
package main

import "cellroom/app"

func main() { app.Main() }

//go:build desktop

package desktop

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	native "github.com/wailsapp/wails/v2/pkg/runtime"
)

// Available returns why no window can be opened, or nil if one can. Wails panics without a display, so ask first.
func Available() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display")
	}
	return nil
}

// Run shows a page until the window is closed or ctx ends. Call it from the main goroutine.
func Run(ctx context.Context, page Page) error {
	w := &window{started: make(chan struct{})}
	app := &options.App{
		Title: "Cellroom", Width: 1280, Height: 720, MinWidth: 860, MinHeight: 480,
		AssetServer: &assetserver.Options{Handler: page(w)},
		Linux:       &linux.Options{ProgramName: "cellroom", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:         &mac.Options{},
		OnStartup: func(wailsContext context.Context) {
			w.context = wailsContext
			close(w.started)
			context.AfterFunc(ctx, func() { native.Quit(wailsContext) })
		},
	}
	if runtime.GOOS == "darwin" { // without an Edit menu, copy and paste do nothing
		app.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu(), menu.WindowMenu())
	}
	return wails.Run(app)
}

type window struct {
	started chan struct{}
	context context.Context // set once started is closed
}

func (w *window) ChooseToOpen() (string, error) {
	<-w.started
	return native.OpenFileDialog(w.context, native.OpenDialogOptions{
		Title:   "Open a workbook",
		Filters: []native.FileFilter{{DisplayName: "Excel and CSV files", Pattern: "*.xlsx;*.xlsm;*.csv;*.tsv"}},
	})
}

func (w *window) ChooseToSave(suggested string) (string, error) {
	<-w.started
	dialog := native.SaveDialogOptions{Title: "Save as", DefaultFilename: filepath.Base(suggested), CanCreateDirectories: true}
	if folder, err := os.Stat(filepath.Dir(suggested)); err == nil && folder.IsDir() && filepath.IsAbs(suggested) {
		dialog.DefaultDirectory = filepath.Dir(suggested)
	}
	return native.SaveFileDialog(w.context, dialog)
}

package webpage

import (
	"bytes"
	"encoding/base64"
	"errors"
	"html"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"path"
	"regexp"
	"strings"

	"cellroom/engine/internal/csv"
	"cellroom/engine/sheet"
	"cellroom/engine/textfile"
)

var (
	mimeHeaders = regexp.MustCompile(`(?i)^\s*([\w-]+:.*\n|[ \t].*\n)*?Content-Type:\s*(multipart/|text/html)`)
	// Excel's first page lists the sheets, each with the page that holds it.
	listedSheet = regexp.MustCompile(`(?is)<x:Name>([^<]*)</x:Name>\s*<x:WorksheetSource\s+HRef="([^"]*)"`)
)

// isArchive reports whether text is MHTML: pages and their styles as the parts of a mail.
func isArchive(text string) bool {
	const headerBytes = 1 << 13
	return mimeHeaders.MatchString(text[:min(len(text), headerBytes)])
}

// A part is a page or a style sheet in an archive.
type part struct {
	kind, file, text string
}

// unpack returns an archive's pages.
func unpack(data []byte, encoding string) ([]page, error) {
	var parts []part
	message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(data, textfile.ByteOrderMark+" \r\n")))
	if err == nil {
		parts, err = partsOf(textproto.MIMEHeader(message.Header), message.Body, encoding)
	}
	if _, isRefusal := errors.AsType[*sheet.Refusal](err); isRefusal {
		return nil, err
	}
	if err != nil {
		return nil, sheet.Refuse("damaged_file", "The web archive is damaged or cut off (%v). Export or download it again.", err)
	}
	var styles strings.Builder
	names := map[string]string{}
	for _, p := range parts {
		if p.kind == "text/css" {
			styles.WriteString(p.text)
		}
		for _, listed := range listedSheet.FindAllStringSubmatch(p.text, -1) {
			names[path.Base(listed[2])] = html.UnescapeString(listed[1])
		}
	}
	var pages []page
	for _, p := range parts {
		name, listed := names[p.file]
		if p.kind == "text/html" && (listed || len(names) == 0) {
			pages = append(pages, page{name: name, html: p.text, styles: styles.String()})
		}
	}
	return pages, nil
}

func partsOf(header textproto.MIMEHeader, body io.Reader, encoding string) (parts []part, err error) {
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if !strings.HasPrefix(kind, "multipart/") {
		return readPart(kind, header, body, encoding)
	}
	reader := multipart.NewReader(body, parameters["boundary"])
	for {
		next, err := reader.NextRawPart()
		if errors.Is(err, io.EOF) {
			return parts, nil
		}
		if err != nil {
			return nil, err
		}
		kind, _, _ := mime.ParseMediaType(next.Header.Get("Content-Type"))
		read, err := readPart(kind, next.Header, next, encoding)
		if err != nil {
			return nil, err
		}
		parts = append(parts, read...)
	}
}

// readPart returns nothing for a picture, or for an empty part.
func readPart(kind string, header textproto.MIMEHeader, body io.Reader, encoding string) ([]part, error) {
	if kind != "text/html" && kind != "text/css" {
		return nil, nil
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	data, err := io.ReadAll(body)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	text, err := csv.Decode(data, encoding)
	return []part{{kind: kind, file: path.Base(header.Get("Content-Location")), text: text.Content}}, err
}

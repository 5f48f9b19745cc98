package xlsx

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
)

// A dynamic array is an array formula whose cell points at a record of this type in the metadata part.
const dynamicType = "XLDAPR"

const metadataOrder = "metadataTypes metadataStrings mdxMetadata futureMetadata cellMetadata"

// addDynamicMetadata makes sure of that record, and returns its number.
func (e *export) addDynamicMetadata() (string, error) {
	if e.linked("sheetMetadata").part == "" {
		if _, err := e.addPart("metadata.xml", "sheetMetadata", `<metadata xmlns="%s"/>`); err != nil {
			return "", err
		}
	}
	root, err := e.linkedDocument("sheetMetadata")
	if err != nil {
		return "", err
	}
	types := root.ensure("metadataTypes", metadataOrder)
	isDynamic := func(e *element) bool { return e.attr("name") == dynamicType }
	if !slices.ContainsFunc(types.children, isDynamic) {
		addDynamicType(root, types)
	}
	number := strconv.Itoa(slices.IndexFunc(types.children, isDynamic) + 1)

	records := root.ensure("cellMetadata", metadataOrder)
	index := slices.IndexFunc(records.children, func(e *element) bool { return e.child("rc").attr("t") == number })
	if index < 0 {
		index = len(records.children)
		records.add("bk").add("rc", "t", number, "v", "0")
		records.recount()
	}
	return strconv.Itoa(index + 1), nil
}

func addDynamicType(root, types *element) {
	entry := types.add("metadataType", "name", dynamicType, "minSupportedVersion", "120000")
	for name := range strings.FieldsSeq("copy pasteAll pasteValues merge splitFirst rowColShift clearFormats clearComments assign coerce cellMeta") {
		entry.set(name, "1")
	}
	types.recount()

	// There is one futureMetadata for each type, so the new one takes its place under another name.
	future := root.ensure("next", "metadataTypes metadataStrings mdxMetadata futureMetadata next")
	future.name.Local = "futureMetadata"
	extension := future.set("name", dynamicType, "count", "1").add("bk").add("extLst").add("ext", "uri", "{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}")
	properties := extension.add("dynamicArrayProperties", "fDynamic", "1", "fCollapsed", "0")
	properties.name.Space = "xda"
	properties.attrs = append(properties.attrs, xml.Attr{
		Name: xml.Name{Space: "xmlns", Local: "xda"}, Value: "http://schemas.microsoft.com/office/spreadsheetml/2017/dynamicarray",
	})
}

// dropUnusedMetadata removes the part when the last dynamic array has gone, unless pictures or data types need it.
func (e *export) dropUnusedMetadata() error {
	if e.markKept.Load() || !e.markDropped.Load() {
		return nil
	}
	root, err := e.linkedDocument("sheetMetadata")
	if root == nil || root.child("valueMetadata") != nil {
		return err
	}
	return e.removePart(e.linked("sheetMetadata"))
}

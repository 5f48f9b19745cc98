package store

import (
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"cellroom/engine/sheet"
)

// SQLite checks the shape of its pages, and not what they hold. So each table has a checksum: the sum of a CRC of each
// row and of its own definition. Triggers keep it within the transaction that writes, and opening compares it.

const addChecksums = "CREATE TABLE checksums (name TEXT PRIMARY KEY, sum INTEGER NOT NULL) STRICT, WITHOUT ROWID"

func init() {
	sqlite.MustRegisterFunction("row_crc", &sqlite.FunctionImpl{NArgs: -1, Deterministic: true, VolatileArgs: true, Scalar: rowCRC})
}

// rowCRC is stored in rooms, so it never changes.
func rowCRC(_ *sqlite.FunctionContext, columns []driver.Value) (driver.Value, error) {
	var crc uint32
	add := func(kind byte, number uint64, data []byte) {
		crc = crc32.Update(crc, crc32.IEEETable, binary.BigEndian.AppendUint64([]byte{kind}, number))
		crc = crc32.Update(crc, crc32.IEEETable, data)
	}
	for _, column := range columns {
		switch value := column.(type) {
		case int64:
			add('i', uint64(value), nil)
		case float64:
			add('r', math.Float64bits(value), nil)
		case string:
			add('t', uint64(len(value)), []byte(value))
		case []byte:
			add('b', uint64(len(value)), value)
		default:
			add('n', 0, nil)
		}
	}
	return int64(crc), nil
}

// table is one that has a checksum.
type table struct {
	name    string
	columns []string
	sum     int // of its definition and its indexes'
}

// tables leaves out the search indexes, which SQLite's extensions write and which hold no content of their own.
func (tx *Tx) tables() ([]table, error) {
	return all(each(tx, func(t *table) []any { return []any{&t.name, asJSON(&t.columns), &t.sum} },
		`SELECT tbl_name, (SELECT json_group_array('"' || name || '"') FROM pragma_table_info(tbl_name)), sum(row_crc(sql)) FROM sqlite_schema
		WHERE tbl_name <> 'checksums' AND tbl_name NOT GLOB 'sqlite_*' AND tbl_name NOT GLOB 'passage_words*' AND tbl_name NOT GLOB 'passage_vectors*'
		GROUP BY tbl_name`))
}

// crcOf returns the SQL for the CRC of a row: the table's own, or a trigger's OLD or NEW.
func (t table) crcOf(row string) string {
	return "row_crc(" + row + "." + strings.Join(t.columns, ", "+row+".") + ")"
}

// checksums works out each table's checksum from its rows.
func (tx *Tx) checksums() (map[string]int, error) {
	tables, err := tx.tables()
	if err != nil {
		return nil, err
	}
	sums := map[string]int{}
	for _, t := range tables {
		rows, err := tx.number(fmt.Sprintf("SELECT coalesce(sum(%s), 0) FROM %q AS t NOT INDEXED", t.crcOf("t"), t.name))
		if err != nil {
			return nil, err
		}
		sums[t.name] = t.sum + rows
	}
	return sums, nil
}

// resetChecksums stores the checksums of the tables as they are, which a migration may have changed in any way.
func (tx *Tx) resetChecksums() error {
	sums, err := tx.checksums()
	err = errors.Join(err, tx.exec("DELETE FROM checksums"))
	for name, sum := range sums {
		err = errors.Join(err, tx.exec("INSERT INTO checksums VALUES (?, ?)", name, sum))
	}
	return err
}

// keepChecksums gives the connection its triggers, before its first write. They are temporary, so a reader never parses them.
func (s *Store) keepChecksums() error {
	if s.keeping {
		return nil
	}
	err := s.Read(func(tx *Tx) error {
		tables, err := tx.tables()
		if err != nil {
			return err
		}
		var script strings.Builder
		for _, t := range tables {
			added, removed := "+ "+t.crcOf("NEW"), "- "+t.crcOf("OLD")
			for event, change := range map[string]string{"INSERT": added, "DELETE": removed, "UPDATE": added + removed} {
				fmt.Fprintf(&script, "CREATE TEMP TRIGGER %[1]s_%[2]s AFTER %[2]s ON main.%[1]s BEGIN UPDATE checksums SET sum = sum %[3]s WHERE name = '%[1]s'; END;",
					t.name, event, change)
			}
		}
		return s.script(script.String())
	})
	s.keeping = err == nil
	return err
}

// verify refuses a file whose rows are not the ones that were written, or whose indexes and free pages do not fit them.
func (s *Store) verify() error {
	err := s.Read(func(tx *Tx) error {
		found, err := tx.checksums()
		if err != nil {
			return err
		}
		stored := map[string]int{}
		for t, err := range each(tx, func(t *table) []any { return []any{&t.name, &t.sum} }, "SELECT name, sum FROM checksums") {
			if err != nil {
				return err
			}
			stored[t.name] = t.sum
		}
		if !maps.Equal(found, stored) {
			return damaged(s.path)
		}
		faults, err := tx.number(`SELECT count(*) FROM (SELECT name FROM checksums UNION SELECT 'checksums' UNION SELECT 'sqlite_schema') AS t,
			pragma_integrity_check(t.name) AS found WHERE found.integrity_check <> 'ok'`)
		if faults > 0 {
			return damaged(s.path)
		}
		return err
	})
	return s.AsDamage(err)
}

// AsDamage returns an error that came of reading the whole room as a refusal of a damaged one, unless the system is at fault.
func (s *Store) AsDamage(err error) error {
	failure, isSQLite := errors.AsType[*sqlite.Error](err)
	switch {
	case err == nil || IsDamage(err):
		return err
	case isSQLite && failure.Code()&0xFF != codes.SQLITE_ERROR && failure.Code()&0xFF != codes.SQLITE_TOOBIG:
		return err
	}
	return sheet.Refuse(damagedCode, "%s is damaged (%v). Restore a copy, or import the workbook again.", s.path, err)
}

// IsDamage reports whether an error says that a room's file is damaged, or no room at all.
func IsDamage(err error) bool {
	refusal, ok := errors.AsType[*sheet.Refusal](err)
	return ok && (refusal.Code == damagedCode || refusal.Code == notARoomCode)
}

const damagedCode, notARoomCode = "damaged_room", "not_a_room"

func damaged(path string) error {
	return sheet.Refuse(damagedCode, "%s is damaged or cut off. Restore a copy, or import the workbook again.", path)
}

package cli

import "testing"

func TestASecondFileComesIntoARoom(test *testing.T) {
	t := newTerminal(test)
	t.put("bank.csv", "paid\n12\n")
	t.run("import bank.csv --into data.csv --json", exitDone, `"bank"`)
	t.put("bank.csv", "paid\n13\n")
	t.run("import bank.csv --into data.csv --replace", exitDone, "Brought in bank")
	t.run("read data.csv bank!A2", exitDone, "13")
	t.run("import bank.csv", exitRefused, "--into")
}

func TestADivergedFileIsAskedAbout(test *testing.T) {
	t := newTerminal(test)
	t.run("write data.csv B2 777", exitDone)
	t.put("data.csv", "item,plan,actual\nrent,100,111\nfood,50,45\n")
	t.run("read data.csv B2:C2", exitDone, "777", "111", "brought in")
	t.put("data.csv", "next,month\n")
	t.run("read data.csv", exitRefused, "--keep mine")
	t.run("read data.csv --keep mine", exitDone, "777")
	t.put("data.csv", "month,after\n")
	t.run("read data.csv --keep theirs", exitDone, "after", "is kept in")
}

func TestEveryWayInSaysHowDebitsWereRead(test *testing.T) {
	t := newTerminal(test)
	t.put("bank.csv", "text,amount\nrent,5.00 DR\n")
	t.run("import bank.csv -o bank.room", exitDone, "DR are negative")
	t.run("import bank.csv --into data.csv --json", exitDone, "DR are negative")
	t.run("read bank.csv", exitDone, "DR are negative")
}

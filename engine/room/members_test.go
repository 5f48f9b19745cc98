package room

import "testing"

func TestMembersShowUntilTheyLeaveOrFallSilent(t *testing.T) {
	s := newStage(t, budget)
	for _, actor := range []Actor{ann, bob, bot} {
		s.ok(s.another().Attend(actor, s.at("B2")))
	}
	s.ok(s.Leave(bot))
	s.skew = Presence * 2
	s.ok(s.Attend(bob, s.at("C3")))
	members, err := s.Members()
	s.ok(err)
	equal(t, len(members), 1)
	equal(t, members[0].Selection, s.at("C3"))
}

func TestEachPersonHasAPrivateChannel(t *testing.T) {
	s := newStage(t, budget)
	s.ok(s.Say(ann, "hello", false))
	s.ok(s.Say(ann, "to myself", true))
	equal(t, answer(s.Say(ann, " ", false)), "bad_message")
	for person, want := range map[string]int{"ann": 2, "bob": 1, "": 1} {
		messages, err := s.Messages(person, 10)
		s.ok(err)
		equal(t, len(messages), want)
		equal(t, messages[0].Text, "hello")
	}
}

name: A notify state ends at its time, or when its montage jumps out, is cut or is rejected

montages:
  Guard:
    length: 1s
    sections: {Raise: 0ms, Hold: 300ms, Lower: 800ms}
    notify_states: [{between: [100ms, 600ms], begin: Event.Parry.Begin, end: Event.Parry.End}]
  Flinch: {length: 200ms}
abilities:
  Parry: {montage: Guard}
  Stagger: {montage: Flinch}
  Feint:
    script: |
      local guarding = montage("Guard", {section = "Hold"})
      await(delay(0.1))
      jump_to_section("Lower")
      await(guarding)
players:
  p1: {abilities: [Parry, Stagger, Feint]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0s, by: p1, tap: Parry}
  - {at: 2s, by: p1, tap: Parry}
  - {at: 2.4s, by: p1, tap: Stagger}
  - {at: 3s, by: p1, tap: Feint}
  - {at: 4s, by: server, reject: next, for: p1}
  - {at: 4s, by: p1, tap: Parry}

expect:
  - {view: p1, tag: Event.Parry.Begin, event: sent, between: [100ms, 100ms]}
  - {view: p1, tag: Event.Parry.End, event: sent, between: [600ms, 600ms]}
  - {view: p2, actor: p1, tag: Event.Parry.Begin, event: sent, between: [300ms, 300ms]}
  - {view: p2, actor: p1, tag: Event.Parry.End, event: sent, between: [800ms, 800ms]}
  # Cut.
  - {view: p1, tag: Event.Parry.End, event: sent, between: [2.4s, 2.4s]}
  - {view: p2, actor: p1, tag: Event.Parry.End, event: sent, between: [2.6s, 2.6s]}
  # Started within it, and left by a jump.
  - {view: p1, tag: Event.Parry.Begin, event: sent, between: [3s, 3s]}
  - {view: p1, tag: Event.Parry.End, event: sent, between: [3.1s, 3.12s]}
  # Rejected.
  - {view: p1, tag: Event.Parry.End, event: sent, between: [4.2s, 4.2s]}
  - {view: p1, tag: Event.Parry.Begin, event: sent, count: 4}
  - {view: p1, tag: Event.Parry.End, event: sent, count: 4}
  - {view: server, actor: p1, tag: Event.Parry.End, event: sent, count: 3}
  - {view: p2, actor: p1, tag: Event.Parry.End, event: sent, count: 3}

name: A frame takes inputs, then notifies, then timers, and a first tick waits for the timers

attributes:
  Log: {Ticks: 0, SeenInCall: -1, Order: 0}
effects:
  Pulse: {duration: 500ms, period: 1s, modifiers: [{attribute: Ticks, add: 1}]}
montages:
  Beat: {length: 1s, notifies: [{at: 490ms, event: Event.Beat}]}
abilities:
  Yield:
    policy: server-only
    script: |
      await(delay(0))
      cue("Cue.First")
      await(delay(0))
      cue("Cue.Second")
  Start:
    policy: server-only
    script: |
      apply("Pulse")
      set_base("SeenInCall", attribute("Ticks"))
  Race:
    policy: server-only
    script: |
      local _, first = await(delay(0.48), montage("Beat", {events = "Event.Beat"}))
      set_base("Order", first)
players:
  p1: {abilities: [Yield, Start, Race]}
rules: {server_rate: 10}

script:
  - {at: 100ms, by: server, activate: Yield, for: p1}
  - {at: 100ms, by: server, activate: Start, for: p1}
  - {at: 1s, by: server, activate: Race, for: p1}

expect:
  - {view: server, cue: Cue.First, event: executed, between: [100ms, 100ms]}
  - {view: server, cue: Cue.Second, event: executed, between: [200ms, 200ms]}
  - {view: server, attribute: SeenInCall, is: 0}
  - {view: server, attribute: Ticks, at: 100ms, is: 1}
  - {view: server, attribute: Order, is: 2}

name: Callbacks run beside one another, each in its own task's window
attributes: {Pool: {Mana: 100}}
effects:
  Pulse: {modifiers: [{attribute: Mana, add: -10}]}
properties: {Ticks: {replicate: none}, Exact: {replicate: none}, Under: {replicate: none}}
libraries:
  Counting: {script: 'function count(name) return function() set_property(name, property(name) + 1) end end'}
abilities:
  Channel:
    script: |
      require("Counting")
      local timer = on(delay(0.2, {repeats = true}), count("Ticks"))
      on(delay(0.7), function() end_task(timer) end)
      on(input_press({repeats = true}), function() apply("Pulse") end)
      on(event("Event.Hit", {repeats = true, exact = true}), count("Exact"))
      on(event("Event.Hit", {repeats = true}), count("Under"))
      on(confirm_or_cancel(), function() end_ability() end)
players: {p1: {abilities: [Channel]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, every: 400ms, times: 3, by: p1, tap: Channel}
  - {at: 100ms, by: p1, event: Event.Hit}
  - {at: 200ms, by: p1, event: Event.Hit.Head}
  - {at: 1500ms, by: p1, confirm: Channel}
expect:
  - {view: p1, property: Ticks, is: 3}
  - {view: server, property: Ticks, is: 3}
  - {view: p1, attribute: Mana, at: 400ms, is: 90}
  - {view: p1, attribute: Mana, sequence: [100, 90, 80]}
  - {view: server, attribute: Mana, is: 80}
  - {view: p1, property: Exact, is: 1}
  - {view: p1, property: Under, is: 2}
  - {view: p1, ability: Channel, event: ended, between: [1500ms, 1500ms], count: 1}
  - {view: server, ability: Channel, event: ended, count: 1}

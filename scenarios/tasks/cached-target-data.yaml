name: Target data that comes early waits on the server, and keeps its key

attributes:
  Body: {Health: 100}
effects:
  Smite: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Judge:
    script: |
      if is_server() then await(delay(0.4)) end
      local hits = await(target_data(function() return {{actor = "imp"}} end))
      cue("Cue.Bolt")
      if is_server() then apply("Smite", hits[1].actor) else await(delay(1)) end
players:
  cleric: {abilities: [Judge]}
npcs:
  imp: {}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: cleric, tap: Judge}

expect:
  - {view: server, actor: imp, attribute: Health, at: 499ms, is: 100}
  - {view: server, actor: imp, attribute: Health, at: 500ms, is: 70}
  - {view: cleric, cue: Cue.Bolt, sequence: [executed]}

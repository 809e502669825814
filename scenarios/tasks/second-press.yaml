name: A second press detonates the charge, and without one it fizzles

abilities:
  Charge:
    respect_client_end: false # Or the owner's end would stop the server's run in its last wait.
    script: |
      local _, first = await(input_press(), delay(1))
      if first == 1 then
        cue("Cue.Boom")
      elseif is_server() then
        cue("Cue.Fizzle")
      end
players:
  sapper: {abilities: [Charge]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: sapper, tap: Charge}
  - {at: 400ms, by: sapper, tap: Charge}
  - {at: 1s, by: sapper, tap: Charge}

expect:
  - {view: sapper, ability: Charge, sequence: [activated, ended, activated, ended]}
  - {view: sapper, cue: Cue.Boom, event: executed, between: [400ms, 400ms], count: 1}
  - {view: sapper, cue: Cue.Boom, sequence: [executed]}
  - {view: server, cue: Cue.Boom, sequence: [executed]}
  - {view: sapper, cue: Cue.Fizzle, sequence: [executed]}

name: The blend-out comes before the end, and a montage that has reached it plays to its end

montages:
  Swing: {length: 1s, blend_out: 300ms, notifies: [{at: 900ms, event: Event.Settle}]}
  Abrupt: {length: 300ms}
abilities:
  EndEarly: {script: 'await(montage("Swing", {blend_out = true}))'}
  Hurried:
    script: |
      local swinging = montage("Swing", {blend_out = true, rate = 2})
      if await(swinging) ~= "blend-out" then error("no blend-out") end
      if await(swinging) ~= "completed" then error("not completed") end
  NoBlend:
    script: |
      local playing = montage("Abrupt", {blend_out = true})
      if await(playing) ~= "blend-out" or await(playing) ~= "completed" then error("out of order") end
players:
  p1: {abilities: [EndEarly, Hurried, NoBlend]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0s, by: p1, tap: EndEarly}
  - {at: 2s, by: p1, tap: Hurried}
  - {at: 3s, by: p1, tap: NoBlend}

expect:
  - {view: p1, ability: EndEarly, event: ended, between: [700ms, 700ms]}
  - {view: p1, tag: Event.Settle, event: sent, between: [900ms, 900ms]}
  - {view: p1, montage: Swing, event: completed, between: [1s, 1s]}
  - {view: server, actor: p1, montage: Swing, event: completed, between: [1.1s, 1.1s]}
  - {view: p2, actor: p1, montage: Swing, sequence: [started, completed, started, completed]}
  # At twice the rate it takes 500ms, and the blend still takes 300ms.
  - {view: p1, montage: Swing, event: blend-out, between: [2.2s, 2.2s]}
  - {view: p1, ability: Hurried, event: ended, between: [2.5s, 2.5s]}
  - {view: p1, ability: NoBlend, event: ended, between: [3.3s, 3.3s]}

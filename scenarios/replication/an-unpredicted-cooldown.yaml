name: A cooldown that only the server starts shows at its next update
effects: {Rest: {duration: 2s, grants_tags: [Cooldown.Shout]}}
abilities:
  Shout: {cooldown: Rest, script: if is_server() then commit() end}
players: {p1: {abilities: [Shout], update_rate: 2}}
network: {rtt: 100ms}
script: [{at: 100ms, by: p1, tap: Shout}]
expect: # The update at 500ms arrives at 550ms.
  - {figure: feedback, view: p1, min: 450ms, max: 450ms}

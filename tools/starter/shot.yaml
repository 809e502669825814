# yaml-language-server: $schema=../.laglab/scenario.schema.json
#
#   laglab run scenarios/shot.yaml --timeline           what each machine did
#   laglab run scenarios/shot.yaml --report shot.html   the same, drawn
#   laglab explore scenarios/shot.yaml                  look for a packet that breaks it
#   laglab playtest scenarios/shot.yaml                 play it in a browser
laglab: 1
name: A stunned player's shot is rolled back

# The game: sets of attributes, effects that change them, and abilities.
attributes:
  Weapon:
    Ammo: {default: 30, min: 0}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}   # no duration, so it is instant
  Stun: {duration: 5s, grants_tags: [Status.Stunned]}
abilities:
  Fire:
    cost: Round
    blocked_by: [Status.Stunned]
    # Lua. It runs on the player's client at once, as a prediction, and then on the server.
    script: |
      if not commit() then return end
      cue("Cue.Muzzle")

# Each player has a client of its own, and a link to the server.
players:
  p1: {abilities: [Fire]}
network: {rtt: 200ms}   # also jitter, loss and more, or a profile such as wifi or bad

# What happens, and when.
script:
  - {at: 100ms, by: p1, tap: Fire}
  - {at: 2s, by: server, apply: Stun, to: p1}
  - {at: 2050ms, by: p1, tap: Fire}   # p1 has not received the stun yet

# What each machine must show, on any network. `laglab explain` lists the bugs that are looked for
# anyway.
expect:
  - {view: p1, attribute: Ammo, is: 29}   # at the end: the second round has come back
  - {view: server, ability: Fire, actor: p1, event: committed, count: 1}
  - {view: server, actor: p1, attribute: Ammo, sequence: [30, 29]}

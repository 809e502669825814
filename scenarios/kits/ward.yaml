# One ability with every kind of side effect that a client can predict.
attributes:
  Mage: {Focus: 80, Armour: 20}
effects:
  WardCost: {modifiers: [{attribute: Focus, add: -25}]}
  WardCooldown: {duration: 2s, grants_tags: [Cooldown.Ward]}
  Warded:
    duration: 1500ms
    modifiers: [{attribute: Armour, multiply: 2.5}]
    grants_tags: [Status.Warded]
    cues: [Cue.Shimmer]
  Silence: {duration: 1s, grants_tags: [Status.Silenced]}
montages:
  Gesture: {length: 700ms}
abilities:
  Ward:
    cost: WardCost
    cooldown: WardCooldown
    blocked_by: [Status.Silenced]
    script: |
      if not commit() then return end
      apply("Warded")
      cue("Cue.Chime")
      await(montage("Gesture"))

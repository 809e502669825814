# Cut, backhand, lunge. Each strike needs the opening that the one before it leaves.
attributes:
  Fencer: {Breath: 60}
effects:
  Exertion: {modifiers: [{attribute: Breath, add: -15}]}
  FirstOpening: {duration: 800ms, grants_tags: [Opening.First]}
  SecondOpening: {duration: 800ms, grants_tags: [Opening.Second]}
  Parried: {duration: 1500ms, grants_tags: [Status.Parried]}
abilities:
  Cut:
    cost: Exertion
    blocked_by: [Status.Parried]
    script: if commit() then apply("FirstOpening") end
  Backhand:
    cost: Exertion
    requires: [Opening.First]
    script: if commit() then apply("SecondOpening") end
  Lunge:
    cost: Exertion
    requires: [Opening.Second]

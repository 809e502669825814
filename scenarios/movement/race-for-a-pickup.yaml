name: Two players each predict one pickup, and the server gives it to the one whom it hears first

attributes:
  Vitals: {Health: 50}
effects:
  Heal: {modifiers: [{attribute: Health, add: 25}]}
  Taken: {duration: infinite, grants_tags: [Pickup.Taken]}
abilities:
  PickUp:
    triggers: [{event: Event.Touch}]
    can_activate: return not has_tag("Pickup.Taken", "medkit")
    script: |
      apply("Heal")
      if is_server() then apply("Taken", trigger().instigator) end
players:
  near: {abilities: [PickUp], position: [-4m, 0], network: {rtt: 400ms}}
  quick: {abilities: [PickUp], position: [4.6m, 0], network: {rtt: 100ms}}
npcs:
  medkit: {position: [0, 0], overlap: {radius: 70, begin: Event.Touch, end: Event.Leave}}

script:
  - {at: 0s, by: near, walk_to: [0, 0]}
  - {at: 0s, by: quick, walk_to: [0, 0]}
  - {at: 2s, by: near, walk_to: [-4m, 0]}
  - {at: 3s, by: near, walk_to: [0, 0]}

expect:
  # A body touches it from 105 away. At 600 a second, that is after 492ms and 592ms.
  - {view: near, ability: PickUp, event: activated, between: [480ms, 520ms]}
  - {view: quick, ability: PickUp, event: activated, between: [580ms, 620ms]}
  - {view: quick, attribute: Health, is: 75}
  - {view: near, attribute: Health, sequence: [50, 75, 50]}
  - {view: near, ability: PickUp, event: rejected, between: [880ms, 950ms]}
  - {view: server, actor: near, attribute: Health, sequence: [50]}
  # By its second visit it knows.
  - {view: near, ability: PickUp, event: refused, reason: custom, count: 1}
  - {view: server, actor: near, tag: Event.Leave, event: sent, count: 1}
  - {view: quick, actor: near, tag: Event.Touch, event: sent, count: 2}

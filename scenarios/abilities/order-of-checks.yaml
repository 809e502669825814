name: Of all that stands in an ability's way, the first in GAS's order is the reason

attributes:
  Vitals: {Mana: 0, Faith: 0}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
  Cooldown: {duration: 200ms, grants_tags: [Cooldown.Prayer]}
  Silence: {duration: 600ms, grants_tags: [Status.Silenced]}
  Refill: {modifiers: [{attribute: Mana, add: 10}]}
  Kneel: {duration: infinite, grants_tags: [Stance.Kneeling]}
  Believe: {modifiers: [{attribute: Faith, add: 1}]}
abilities:
  Pray:
    cost: Cost
    cooldown: Cooldown
    blocked_by: [Status.Silenced]
    requires: [Stance.Kneeling]
    can_activate: attribute("Faith") > 0
players:
  p1: {abilities: [Pray], effects: [Cooldown, Silence]}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: p1, tap: Pray, every: 200ms, times: 6}
  - {at: 400ms, by: server, apply: Refill, to: p1}
  - {at: 800ms, by: server, apply: Kneel, to: p1}
  - {at: 1s, by: server, apply: Believe, to: p1}

expect:
  - {view: p1, ability: Pray, event: refused, reason: cooldown, because: Cooldown.Prayer, count: 1}
  - {view: p1, ability: Pray, event: refused, reason: cost, count: 1}
  - {view: p1, ability: Pray, event: refused, because: Status.Silenced, count: 1}
  - {view: p1, ability: Pray, event: refused, reason: tags-missing, count: 1}
  - {view: p1, ability: Pray, event: refused, reason: custom, count: 1}
  - {view: server, ability: Pray, sequence: [activated, ended]}

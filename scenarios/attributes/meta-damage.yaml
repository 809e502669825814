name: Damage is scratch, and turns into lost Health by attack over defense

attributes:
  Combat:
    Health: {default: 100, min: 0, max: 100}
    AttackPower: 1
    DefensePower: 1
    Damage: {meta: {lowers: Health, attack: AttackPower, defense: DefensePower}}
    Healing: {meta: {raises: Health}}
effects:
  Strike: {modifiers: [{attribute: Damage, add: 10}]}
  Mend: {modifiers: [{attribute: Healing, add: 5}]}
players:
  knight: {attributes: {DefensePower: 2}}
npcs:
  ogre: {attributes: {AttackPower: 3}}
network: {rtt: 100ms}
rules: {damage_multiplier: 1.5}

script:
  - {at: 100ms, by: ogre, apply: Strike, to: knight}
  - {at: 300ms, by: server, apply: Mend, to: knight}

expect:
  - {view: knight, attribute: Health, sequence: [100, 77.5, 82.5]}   # 10 x 3 / 2 x 1.5
  - {view: server, actor: knight, attribute: Damage, notified: [10, 0]}
  - {view: knight, attribute: Damage, notified: []}

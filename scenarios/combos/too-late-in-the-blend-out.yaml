name: A combo takes no link, and pays for none, once its montage is blending out

attributes:
  Vitals: {Stamina: 100}
effects:
  Effort: {modifiers: [{attribute: Stamina, add: -10}]}
montages:
  Slashes: {length: 1s, blend_out: 200ms, sections: {One: {at: 0ms, next: end}, Two: 500ms}}
abilities:
  Slash: {montage: Slashes, combo: {One: [{input: Slash, to: Two, cost: Effort}]}}
players:
  prompt: {abilities: [Slash]}
  late: {abilities: [Slash]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: prompt, tap: Slash}
  - {at: 0ms, by: late, tap: Slash}
  - {at: 200ms, by: prompt, tap: Slash}
  - {at: 400ms, by: late, tap: Slash}

expect:
  - {view: server, actor: prompt, montage: Slashes, sections: [One, Two]}
  - {view: prompt, attribute: Stamina, sequence: [100, 90]}
  # The blend-out of its first section started at 300ms.
  - {view: late, montage: Slashes, sections: [One]}
  - {view: late, attribute: Stamina, sequence: [100]}

name: An ability that waits, applies and ends loses its last step on a perfect steady link

attributes:
  Vitals: {Health: 10}
effects:
  Mend: {modifiers: [{attribute: Health, add: 20}]}
abilities:
  Bandage:
    script: &heal |
      await(delay(2))
      if is_server() then apply("Mend") end
  CuredBandage:
    respect_client_end: false
    script: *heal
players:
  broken: {abilities: [Bandage]}
  cured: {abilities: [CuredBandage]}
network: {rtt: 80ms}

script:
  - {at: 0ms, by: broken, tap: Bandage, every: 3s, times: 3}
  - {at: 0ms, by: cured, tap: CuredBandage, every: 3s, times: 3}
duration: 9s

expect:
  - {view: server, actor: broken, attribute: Health, is: 10}
  - {finding: cut-short, actor: broken, count: 3}
  - {view: server, actor: cured, attribute: Health, is: 70}
  - {finding: cut-short, actor: cured, count: 0}

name: An initial effect that sets Health before MaxHealth has it clamped

attributes:
  Body:
    MaxHealth: 1
    Health: {default: 1, max: MaxHealth}
curves:
  HealthByLevel: {1: 100, 10: 1000}
effects:
  RightOrder:
    modifiers:
      - {attribute: MaxHealth, override: {curve: HealthByLevel}}
      - {attribute: Health, override: {curve: HealthByLevel}}
  WrongOrder:
    modifiers:
      - {attribute: Health, override: 100}
      - {attribute: MaxHealth, override: 100}
players:
  right: {level: 4, init: [RightOrder]}
  wrong: {init: [WrongOrder]}

expect:
  - {view: right, attribute: Health, sequence: [400]}
  - {view: wrong, attribute: MaxHealth, sequence: [100]}
  - {view: wrong, attribute: Health, sequence: [1]}
  - {view: wrong, actor: right, attribute: Health, sequence: [400]}

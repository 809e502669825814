root: true
extends: eslint:recommended
env: {browser: true, es2017: true}
globals: {ResizeObserver: readonly, TextDecoderStream: readonly}
parserOptions: {ecmaVersion: 2019, sourceType: module}
rules:
  curly: error
  eqeqeq: error
  indent: [error, 2]
  max-len: [error, 120]
  no-var: error
  prefer-const: error
  quotes: [error, double]
  semi: error
  # A user's text must stay text.
  no-restricted-properties: [error, {property: innerHTML}, {property: outerHTML}, {property: insertAdjacentHTML}]

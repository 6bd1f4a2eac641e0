# yaml-language-server: $schema=../../../schemas/layouts.schema.json
# The other side is the front's layout again, with another place.
shapes:
  - {type: layout, name: tiles, with: {place: "{{ later | default('') }}"}}

# A page of word lists. Fields: label (the name of its title's), and sections, each with words and either a name
# or the length of its words.
drawn_for: 190x260mm
shapes:
  - {type: layout, name: handout-heading, h: 16, with: {title: "{{ labels[label] }}", named: false}}
  - type: stack
    y: 21
    gap: 6
    shapes:
      - type: stack
        repeat: "{{ sections }}"
        gap: 2
        shapes:
          - {type: text, text: "{{ item.name or labels.word_length | fill(count=item.length) }}", font: display, size: 19, min_size: 6, colour: main}
          - {type: text, text: "{{ item.words or labels.no_words }}", size: 15, min_size: 4, leading: 1.35}

shapes: [{type: box, x: 10, w: 10, fill: blue}]

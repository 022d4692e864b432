// One part of the book. All that people wrote comes in as JSON strings, which Typst never reads as markup.
#let part = json(bytes(sys.inputs.part))
#let accent = rgb("#8c2f1b")
#let quiet = rgb("#5c5548")
#let violet = rgb("#5b3a9b")
#let small = 0.84em

#let span(each) = if type(each) == str { each } else if "entries" in each {
  [#metadata(each.entries)<entries>]
} else {
  let body = each.text
  if "b" in each.look { body = strong(body) }
  if "i" in each.look { body = emph(body) }
  if "x" in each.look { body = strike(body) }
  if "r" in each.look { body = text(fill: rgb("#b8191f"), body) }
  body
}
#let phrase(spans) = spans.map(span).join()

#set text(font: "Libertinus Serif", size: part.size * 1pt, lang: "en", hyphenate: true)
#set par(justify: true, leading: 0.6em, spacing: 0.95em, linebreaks: "simple")
#set page(
  paper: part.paper,
  margin: (inside: part.inside * 1mm, outside: part.outside * 1mm, top: 22mm, bottom: 20mm),
  // A part that starts on a left-hand page is bound on its right.
  binding: if calc.odd(part.first) { left } else { right },
  header: if part.is_numbered {
    context {
      let number = here().page() + part.first - 1
      let chapters = query(heading.where(level: 1)).filter(each => each.location().page() <= here().page())
      if chapters.len() == 0 or chapters.last().location().page() != here().page() {
        set text(size: small, fill: quiet, style: "italic", hyphenate: false)
        let chapter = if chapters.len() > 0 { chapters.last().body } else { part.running }
        let head = block(height: 1.3em, clip: true, inset: (top: 0.25em), align(top, if calc.odd(number) { chapter } else { part.title }))
        align(if calc.odd(number) { right } else { left }, head)
      }
    }
  },
  footer: if part.is_numbered {
    context {
      let number = here().page() + part.first - 1
      align(if calc.odd(number) { right } else { left }, text(size: small, str(number)))
      if part.warning != none { place(center + top, text(size: small, fill: violet, part.warning)) }
    }
  },
)
#show heading: set par(justify: false)
#show heading: set text(weight: "regular", hyphenate: false)
#show heading.where(level: 1): set text(size: 1.35em)
#show heading.where(level: 1): set block(below: 1em)
#show heading.where(level: 2): set text(size: 0.98em, fill: accent)
#show heading.where(level: 2): set block(above: 1.7em, below: 0.9em)

#let ruled(colour, body) = block(stroke: (left: 0.6pt + colour), inset: (left: 0.8em, y: 0.15em), width: 100%, body)
#let caption(spans) = if spans != () {
  set par(justify: false)
  block(above: 0.5em, text(size: small, fill: quiet, style: "italic", hyphenate: false, phrase(spans)))
}
#let face(each, width) = block(width: width, breakable: false, align(center, {
  image(each.file, width: calc.min(1, each.shape / 0.75) * width)
  caption(each.caption)
}))

#let draw(each) = {
  let kind = each.kind
  if kind == "paragraph" {
    if each.secret { ruled(violet, text(fill: violet, phrase(each.spans))) } else if each.sticks {
      block(sticky: true, par(phrase(each.spans)))
    } else { par(phrase(each.spans)) }
  } else if kind == "aside" {
    // In the flow of the page, an aside can neither meet another nor leave a hole beside it.
    set text(size: small, fill: quiet, hyphenate: false)
    set par(justify: false, leading: 0.5em)
    block(above: 0.9em, below: 1.3em, inset: (left: 1.2em), ruled(luma(170), phrase(each.spans)))
  } else if kind == "scene" {
    heading(level: 2, phrase(each.spans))
  } else if kind == "part" {
    pagebreak(weak: true)
    v(12mm)
    heading(level: 1, phrase(each.spans))
  } else if kind == "list" {
    set par(justify: false)
    for item in each.items {
      block(spacing: 0.75em, inset: (left: item.depth * 1.2em), grid(columns: (1.5em, 1fr), item.sign, phrase(item.spans)))
    }
  } else if kind == "picture" {
    // It floats, so that the story fills the page on which it does not fit.
    place(bottom + center, float: true, {
      image(each.file, width: calc.min(part.width, part.height * 0.88 * each.shape) * 1mm)
      text(fill: if each.secret { violet } else { quiet }, caption(each.caption))
    })
  } else if kind == "faces" {
    block(breakable: false, width: 100%, below: 1.5em, align(center, par(justify: false, leading: 1em, {
      each.faces.map(one => box(baseline: top, face(one, 24mm))).join(h(4mm, weak: true))
    })))
  } else if kind == "beside" {
    let faces = stack(spacing: 1em, ..each.faces.map(one => face(one, part.face * 1mm)))
    grid(columns: (1fr, auto), column-gutter: 4mm, each.blocks.map(draw).join(), faces)
  }
}

#if part.kind == "front" {
  set par(justify: false)
  page(align(center, {
    v(28%)
    text(size: 2.5em, hyphenate: false, part.title)
    v(0.3em)
    line(length: 20%, stroke: 0.6pt + accent)
    v(0.6em)
    text(fill: quiet, style: "italic", part.dates)
    if part.warning != none { block(above: 3em, text(fill: violet, weight: "bold", part.warning)) }
  }))
  page[]
  v(12mm)
  heading(level: 1, "Contents")
  for (level, title, number) in part.contents {
    set text(size: if level == 1 { 1em } else { small }, fill: if level == 1 { black } else { quiet }, hyphenate: false)
    block(above: if level == 1 { 1em } else { 0.7em }, below: 0em, inset: (left: (level - 1) * 1.4em), {
      title
      box(width: 1fr, inset: (x: 0.4em), repeat(gap: 0.35em, text(fill: luma(150), ".")))
      str(number)
    })
  }
  part.blocks.map(draw).join()
} else if part.kind == "story" {
  part.blocks.map(draw).join()
} else {
  part.blocks.map(draw).join()
  set text(size: small, hyphenate: false)
  set par(justify: false, leading: 0.5em, spacing: 0.6em)
  show heading: set text(size: 1.15em)
  for entry in part.entries {
    if entry.section != none { heading(level: 2, entry.section) }
    let lines = entry.lines.map(each => par(phrase(each))).join()
    block(above: 1.2em, breakable: entry.is_long, if entry.face == none { lines } else {
      grid(columns: (1fr, auto), column-gutter: 3mm, lines, face(entry.face, 19mm))
    })
  }
}

#context [#metadata((
  pages: counter(page).final().first(),
  headings: query(heading).map(each => each.location().page()),
  entries: query(<entries>).map(each => (each.location().page(), each.value)),
))<places>]

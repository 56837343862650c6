"""Every figure in a chart, and every shape as its axis reads, against the run file."""

import itertools
import math
import random
import re

from pages import BOX, PageCase, burst, decades, interval, run

UNITS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def number(text):
    """A label or a figure, in seconds if it has a unit."""
    digits, _, unit = text.partition(" ")
    return float(digits) * UNITS[unit or "s"]


def uneven(timeline):
    """The timeline with other figures in each interval."""
    draw = random.Random(1).uniform
    for one in timeline:
        one["split"] = {name: draw(0.001, 0.007) for name in one["split"]}
        one.update(seconds=draw(0.022, 0.03), steps=round(draw(90, 110)), order=draw(1, 5),
                   h_min=one["h_min"] * draw(0.1, 1), h_max=one["h_max"] * draw(1, 5))
    return timeline


def paths(node):
    yield node
    for child in node["children"]:
        yield from paths(child)


class Figures(PageCase):
    def assertFigure(self, text, value, digits=3):
        self.assertAlmostEqual(number(text), value, delta=abs(value) * 5.1 * 10 ** -digits)

    def axis(self, selector, side, logarithmic=False):
        """From a value to its pixel, as the outermost labels say. The others must agree."""
        labels = self.browser.each(selector, f"[e.textContent, {BOX}]")
        self.assertGreater(len(labels), 1, selector)
        length = {"x": "width", "y": "height"}[side]
        warp = math.log if logarithmic else float
        marks = [(number(text), box[side] + box[length] / 2) for text, box in labels]
        (low, start), (high, end) = marks[0], marks[-1]

        def place(value):
            return start + (end - start) * (warp(value) - warp(low)) / (warp(high) - warp(low))

        for value, pixel in marks:
            self.assertAlmostEqual(place(value), pixel, delta=1)
        return place

    def corners(self, selector):
        """The corners of a plot's path, as pixels."""
        (path, frame), = self.browser.each(
            selector, "[e.getAttribute('d'), e.parentNode.getBoundingClientRect().toJSON()]")
        point, corners = {}, []
        for command, numbers in re.findall(r"([MLHV])([-\d. ]+)", path):
            point.update(zip({"H": "x", "V": "y"}.get(command, "xy"), map(float, numbers.split())))
            corners.append((frame["x"] + frame["width"] * point["x"] / 100,
                            frame["y"] + frame["height"] * point["y"] / 100))
        return corners

    def assertPasses(self, corners, point):
        self.assertLess(min(math.dist(point, corner) for corner in corners), 1.5)

    def test_the_boxes_of_a_call_tree(self):
        data = run(0.37)
        page = self.report(data)
        root = data["locations"][0]["tree"]
        seconds = {node["name"]: node["seconds"] for node in paths(root)}
        for name, node in ("(outside all timers)", root), ("(solver's own work)",
                                                           root["children"][0]):
            seconds[name] = node["seconds"] - sum(child["seconds"] for child in node["children"])
        boxes = page.each(".box", f"[e.dataset.figures, {BOX}.width]")
        self.assertEqual(len(boxes), len(seconds))
        for figures, width in boxes:
            name, time, percent = re.fullmatch(r"(.*): (.*), (.*)%", figures).groups()
            share = seconds[name] / root["seconds"]
            self.assertFigure(time, seconds[name])
            self.assertAlmostEqual(float(percent), 100 * share, delta=0.051)
            self.assertAlmostEqual(width, share * boxes[0][1], delta=1)

    def test_the_readouts_of_a_timeline(self):
        timeline = uneven(burst())
        shown = self.report(run(timeline=timeline)).each(".interval", "e.dataset.figures")
        self.assertEqual(len(shown), 3 * len(timeline))
        for figures, one in zip(shown, itertools.cycle(timeline)):
            parts = re.fullmatch(r"t = (.*) to (.*): (.*), (.*) steps, (.*) rejected, "
                                 r"h = (.*) to (.*), order (.*)", figures).groups()
            for text, (key, digits) in zip(parts, [
                    ("t_begin", 4), ("t_end", 4), ("seconds", 3), ("steps", 9), ("rejections", 9),
                    ("h_min", 2), ("h_max", 2), ("order", 2)]):
                self.assertFigure(text, one[key], digits)

    def test_the_curves_of_a_timeline(self):
        for timeline, logarithmic in (uneven(burst()), False), (uneven(decades()), True):
            timeline[3]["rejections"] = 70
            self.report(run(timeline=timeline))
            x = self.axis(".axis span", "x", logarithmic)
            cost, size, rejected = (self.axis(f"div:nth-of-type({n}).plot > span", "y", n == 3)
                                    for n in (2, 3, 4))
            for curve, y, amount in [
                    (".fill-function", cost, lambda one: one["split"]["FEVAL"]),
                    (".fill-setup", cost,
                     lambda one: one["split"]["FEVAL"] + one["split"]["LS_SETUP"]),
                    (".fill-solve", cost, lambda one: sum(one["split"].values())),
                    (".fill-own", cost, lambda one: one["seconds"]),
                    (".rejections", rejected, lambda one: one["rejections"])]:
                corners = self.corners("path" + curve)
                for one, total in zip(timeline, itertools.accumulate(map(amount, timeline))):
                    self.assertPasses(corners, (x(one["t_end"]), y(total)))
            corners = self.corners(".range")
            for one, end in itertools.product(timeline, ("h_min", "h_max")):
                self.assertPasses(corners, (x(one["t_end"]), size(one[end])))

    def test_a_collapsing_step_leaves_the_other_steps_readable(self):
        for begin, lowest in (790, "1e-12"), (0, "1e-24"):
            timeline = [interval(begin + i, begin + i + 1) for i in range(10)]
            timeline[-1 if begin else 0]["h_min"] = 2.5e-299
            page = self.report(run(timeline=timeline))
            self.assertIn("falls below the axis to 2.5e-299", page.each(".plot-title")[1])
            labels = page.each("div:nth-of-type(3).plot > span")
            self.assertEqual(labels[0], lowest)
            self.assertGreater(len(labels), 3)
            size = self.axis("div:nth-of-type(3).plot > span", "y", logarithmic=True)
            x = self.axis(".axis span", "x")
            self.assertPasses(self.corners(".range"), (x(begin + 5), size(0.02)))
            self.assertGreater(size(1 / 300) - size(0.02), 4)

    def test_the_segments_and_dots_of_a_bar(self):
        scales = {"a": 1, "b": 0.3}
        for name, scale in scales.items():
            for i in range(7):
                factor = scale * (0.97 + 0.01 * i)
                self.save(f"{name}/{i}.json", run(factor, wall_seconds=2 * factor + 0.74))
        self.suntimer("compare", "--by", "wall", *scales, "-o", "page.html")
        page = self.show()
        parts = {"function evaluations": 0.09, "Jacobian": 1, "factorization": 0.16,
                 "rest of linear setup": 0.04, "rest of linear solve": 0.3, "other timers": 0.1,
                 "solver's own work": 0.21, "outside all timers": 0.1}
        pixels = self.widths(".bar")[1] / 2.74
        for name, scale in scales.items():
            track = f".track[aria-label={name}]"
            seconds = {part: scale * time for part, time in parts.items()}
            seconds["outside the run"] = 0.74
            segments = page.each(f"{track} i", f"[e.dataset.figures, {BOX}.width]")
            self.assertEqual(len(segments), len(seconds))
            for figures, width in segments:
                part, time, percent = re.fullmatch(r"(.*): (.*), (.*)%", figures).groups()
                self.assertFigure(time, seconds[part])
                self.assertAlmostEqual(float(percent), 100 * seconds[part] / (2 * scale + 0.74),
                                       delta=0.051)
                self.assertAlmostEqual(width, pixels * seconds[part], delta=1)
            left, = page.each(f"{track} .bar", f"{BOX}.x")
            dots = page.each(f"{track} b", f"[e.dataset.figures, {BOX}.x + {BOX}.width / 2]")
            self.assertEqual(len(dots), 7)
            for i, (figures, place) in enumerate(dots):
                wall = self.load(f"{name}/{i}.json")["wall_seconds"]
                self.assertFigure(figures.split(": ")[1], wall)
                self.assertAlmostEqual(place - left, pixels * wall, delta=1)
        self.assertIn("Outside the run is", " ".join(page.each("figure .note")))

    def test_the_points_and_lines_of_work_against_precision(self):
        factors = 1, 0.01, 100
        page = self.work_precision(factors)
        across, up = ".precision .axis span", ".precision .plot > span"
        self.assertEqual([len(page.each(labels)) for labels in (across, up)], [16, 10])
        x, y = self.axis(across, "x", logarithmic=True), self.axis(up, "y", logarithmic=True)
        points = page.each(".plot .point", f"[e.dataset.figures, {BOX}]")
        frame, = page.each(".precision svg", BOX)
        corners = sum(page.each("polyline", "[...e.points].map(p => [p.x, p.y])"), [])
        self.assertEqual((len(points), len(corners)), (6, 6))
        for (figures, box), corner, (solver, factor) in zip(
                points, corners, itertools.product(("own", "klu"), sorted(factors))):
            data = self.load(f"{solver},tolerance={factor}.json")
            seconds, error = data["wall_seconds"], data["values"]["solution_error"]
            shown = re.fullmatch(
                f"{solver}, tolerances times {factor}: (.*), error (.*) tolerances", figures)
            self.assertFigure(shown[1], seconds)
            self.assertFigure(shown[2], error)
            for place in [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2),
                          (frame["x"] + frame["width"] * corner[0] / 100,
                           frame["y"] + frame["height"] * corner[1] / 100)]:
                self.assertPasses([place], (x(error), y(seconds)))

    def test_the_blocks_of_a_pattern_tell_their_rows_and_columns(self):
        data = run()
        data["solvers"][0]["pattern"] = {
            "unknowns": 301, "nonzeros": 20000, "colours": 7, "density": ["901", "090", "559"],
            "full_rows": [{"index": 201, "nonzeros": 301, "name": "T<b>"}],
            "full_columns": [{"index": 100, "nonzeros": 250}]}
        page = self.report(data)
        self.assertIn("Fullest rows (nonzeros): T<b> = y[201] (301)", page.each("p"))
        x, y = self.axis(".pattern .axis span", "x"), self.axis(".blocks > span", "y")
        blocks = page.each(".pattern rect",
                           f"[e.dataset.figures, +e.getAttribute('fill-opacity'), {BOX}]")
        self.assertEqual([opacity for _, opacity, _ in blocks], [1, 0.38, 1, 0.69, 0.69, 1])
        spans = [(0, 100), (101, 200), (201, 300)]
        for (figures, _, box), (row, column) in zip(blocks, [(0, 0), (0, 2), (1, 1), (2, 0),
                                                             (2, 1), (2, 2)]):
            (top, bottom), (left, right) = spans[row], spans[column]
            self.assertEqual(figures, f"rows {top} to {bottom}, columns {left} to {right}"
                             + "; row 201 (T<b>) has 301 nonzeros" * (row == 2)
                             + "; column 100 has 250 nonzeros" * (column == 0))
            for edge, pixel in [("top", y(top - 0.5)), ("bottom", y(bottom + 0.5)),
                                ("left", x(left - 0.5)), ("right", x(right + 0.5))]:
                self.assertAlmostEqual(box[edge], pixel, delta=1)
        page.tap(".pattern rect", 0)
        page.press("ArrowDown")
        page.press("ArrowDown")
        self.assertIn("rows 201 to 300", page.each(".figures")[0])

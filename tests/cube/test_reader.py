"""The tests' reader against an archive that is spelt out here, and that our writer has no part in.

The values follow from the format's definition. pyCubexR 2 reads the same ones from the sparse,
little-endian form."""

import io
import struct
import tarfile

from cubex import Cube
from support import Case

# R( A( C(E), D ), B(F) ): four levels tell an inclusive metric's order from breadth-first.
PATHS = {path[-1]: tuple(path) for path in ("R", "RA", "RAC", "RACE", "RAD", "RB", "RBF")}
OWN = {"R": 1, "A": 2, "C": 4, "E": 8, "D": 16, "B": 32, "F": 64}
WITH_CALLEES = {"R": 127, "A": 30, "C": 12, "E": 8, "D": 16, "B": 96, "F": 64}
EXCLUSIVE_ORDER, INCLUSIVE_ORDER = "RACEDBF", "RABCDEF"


def metric(number, name, kind, dtype, children=""):
    return (f'<metric id="{number}" type="{kind}"><disp_name>{name.title()}</disp_name>'
            f"<uniq_name>{name}</uniq_name><dtype>{dtype}</dtype><uom>occ</uom><url></url>"
            f"<descr></descr>{children}</metric>")


def location(number):
    return (f'<location Id="{number}"><name>Thread</name><rank>{number}</rank><type>thread</type>'
            "</location>")


ANCHOR = "".join([
    '<?xml version="1.0" encoding="UTF-8"?>\n<cube version="4.4">',
    '<attr key="made" value="a &amp; b"/><doc><mirrors><murl>file:///docs/</murl></mirrors></doc>',
    "<metrics>", metric(0, "visits", "EXCLUSIVE", "UINT64"),
    metric(1, "time", "INCLUSIVE", "DOUBLE", metric(2, "part", "INCLUSIVE", "DOUBLE")),
    "</metrics><program>",
    *(f'<region id="{number}" mod="m" begin="-1" end="-1"><name>{name}</name></region>'
      for number, name in enumerate("ABCDEFR")),
    '<cnode id="0" calleeId="6"><parameter partype="numeric" parkey="n" parvalue="2.5"/>'
    '<cnode id="1" calleeId="0"><cnode id="2" calleeId="2"><cnode id="3" calleeId="4"></cnode>'
    '</cnode><cnode id="4" calleeId="3"></cnode></cnode>'
    '<cnode id="5" calleeId="1"><cnode id="6" calleeId="5"></cnode></cnode></cnode></program>',
    '<system><systemtreenode Id="0"><name>machine</name><class>machine</class>'
    '<systemtreenode Id="1"><name>node</name><class>node</class><attr key="host" value="h"/>'
    '<locationgroup Id="0"><name>Process</name><rank>5</rank><type>process</type>',
    location(0), location(1), "</locationgroup></systemtreenode></systemtreenode>",
    '<topologies><cart name="ring" ndims="1"><dim size="3" periodic="true"/>'
    '<coord locId="1">2</coord></cart></topologies></system></cube>'])


def members(endian="<", sparse=True):
    """The second location has ten times the values of the first."""
    rows = b"\1" + struct.pack(f"{endian}8I", 7, *range(7)) if sparse else b"\3"
    index = b"CUBEX.INDEX" + struct.pack(f"{endian}IH", 1, 0) + rows
    columns = [("Q", [OWN[name] for name in EXCLUSIVE_ORDER]),
               ("d", [WITH_CALLEES[name] for name in INCLUSIVE_ORDER]),
               ("d", [WITH_CALLEES[name] / 4 for name in INCLUSIVE_ORDER])]
    found = {}
    for number, (letter, values) in enumerate(columns):
        found[f"{number}.data"] = b"CUBEX.DATA" + b"".join(
            struct.pack(f"{endian}2{letter}", value, 10 * value) for value in values)
        found[f"{number}.index"] = index
    return {**found, "anchor.xml": ANCHOR.encode()}


def pack(path, contents):
    with tarfile.open(path, "w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in contents.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


class Reader(Case):
    def read(self, contents):
        return Cube(pack(self.folder / "made.cubex", contents))

    def test_values(self):
        for endian, sparse in (("<", True), (">", True), ("<", False)):
            cube = self.read(members(endian, sparse))
            for name, path in PATHS.items():
                own, whole = [OWN[name], 10 * OWN[name]], WITH_CALLEES[name]
                for kind in ("visits", "time"):
                    self.assertEqual(cube.exclusive(kind, path), own)
                    self.assertEqual(cube.inclusive(kind, path), [whole, 10 * whole])
                self.assertEqual(cube.own("time", path), [0.75 * value for value in own])

    def test_definitions(self):
        cube = self.read(members())
        self.assertEqual((cube.attributes, cube.mirrors), ({"made": "a & b"}, ["file:///docs/"]))
        self.assertEqual([child.title for child in cube.top_metrics[1].children], ["Part"])
        self.assertEqual(cube.root.parameters, [("n", 2.5)])
        self.assertEqual(cube.locations, [("node", 5, 0), ("node", 5, 1)])
        self.assertEqual(cube.topologies, {"ring": ([(3, True)], {(5, 1): [2]})})

    def test_what_other_readers_would_misread_is_refused(self):
        good = members()
        for name, content in (("1.data", good["1.data"][:-16]),
                              ("0.index", good["0.index"][:-8] + struct.pack("<2I", 6, 5)),
                              ("anchor.xml", ANCHOR.replace("<url></url>", "<url/>").encode())):
            with self.subTest(name), self.assertRaises(ValueError):
                self.read({**good, name: content})

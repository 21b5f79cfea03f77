"""The syntax tree: one frozen class for each rule of grammar.lark, with its parts in the rule's order."""

# ruff: noqa: F403
from racedsl.syntax.tree.declarations import *
from racedsl.syntax.tree.expressions import *
from racedsl.syntax.tree.fields import *
from racedsl.syntax.tree.node import *
from racedsl.syntax.tree.parts import *
from racedsl.syntax.tree.statements import *

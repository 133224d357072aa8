"""Works out an amount that is written as a sum, such as 3*40+15, exactly."""

import ast
import operator
from decimal import Decimal

_LONGEST = 200
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def worked_out(text: str) -> Decimal:
    """Raises ValueError for anything but numbers, brackets and the four operations."""
    text = text.strip()
    try:
        if len(text) <= _LONGEST:
            return _value(ast.parse(text, mode="eval").body, text)
    except (SyntaxError, ArithmeticError, ValueError):
        pass
    raise ValueError("give a decimal number, or a sum of them with + - * / and brackets")


def _value(node: ast.expr, text: str) -> Decimal:
    match node:
        case ast.Constant(value=int() | float()):
            return Decimal(ast.get_source_segment(text, node) or "")  # as written, never through a float
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, text)
        case ast.UnaryOp(op=ast.UAdd()):
            return _value(node.operand, text)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            result: Decimal = _OPERATORS[type(node.op)](_value(node.left, text), _value(node.right, text))
            return result
    raise ValueError

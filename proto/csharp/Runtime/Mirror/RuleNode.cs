// The rules that the server sent, as a tree shaped like a pack.
using System.Collections.Generic;

namespace Formshift
{
    /// <summary>
    /// A value in the rules, as in <c>rules["forms"]["wolf"]["color"].Text</c>. What is not there reads as
    /// 0, false or empty.
    /// </summary>
    public sealed class RuleNode
    {
        const int DepthMax = 32;
        static readonly RuleNode[] NoItems = new RuleNode[0];
        internal static readonly RuleNode Missing = new RuleNode();

        RuleNode[] items = NoItems;
        Dictionary<string, RuleNode> byName;

        RuleNode() { }

        /// <summary>Its key in the table or group that holds it.</summary>
        public string Name { get; private set; } = "";
        public bool Exists => this != Missing;
        public int Int { get; private set; }
        public bool Bool => Int != 0;
        public string Text { get; private set; } = "";
        /// <summary>How many items, rows or fields it holds.</summary>
        public int Count => items.Length;

        public RuleNode this[int index] => index >= 0 && index < Count ? items[index] : Missing;

        public RuleNode this[string name]
        {
            get
            {
                RuleNode found;
                return byName != null && byName.TryGetValue(name, out found) ? found : Missing;
            }
        }

        internal static RuleNode Read(PackReader reader, int depth)
        {
            if (depth > DepthMax)
                throw new BadFrameException($"the rules are more than {DepthMax} levels deep");
            var node = new RuleNode();
            switch (reader.Kind)
            {
                case PackKind.Number: node.Int = reader.ReadInt(); break;
                case PackKind.Bool: node.Int = reader.ReadBool() ? 1 : 0; break;
                case PackKind.Text: node.Text = reader.ReadText(); break;
                case PackKind.Array: node.items = new RuleNode[reader.ReadArray()]; break;
                case PackKind.Map:
                    node.items = new RuleNode[reader.ReadMap()];
                    node.byName = new Dictionary<string, RuleNode>(node.Count);
                    break;
                default: reader.Skip(); break;
            }
            for (int i = 0; i < node.Count; i++)
            {
                string name = node.byName == null ? "" : reader.ReadText();
                node.items[i] = Read(reader, depth + 1);
                node.items[i].Name = name;
                if (node.byName != null)
                    node.byName[name] = node.items[i];
            }
            return node;
        }
    }
}

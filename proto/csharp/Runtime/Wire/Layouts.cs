// Reads events or rows by the layouts that the server sent, and skips what this SDK does not know.
using System;
using System.Collections.Generic;

namespace Formshift
{
    /// <summary>An event or a row. Its type is an index into the generated shapes.</summary>
    struct Item
    {
        public int Type, Entity, FirstValue;
    }

    sealed class Layouts
    {
        const int Unknown = -1;

        struct Field
        {
            public int Index;
            public string Kind;
        }

        struct Layout
        {
            public int Type;
            public Field[] Fields;
        }

        readonly Shape[] shapes;
        readonly List<Layout> layouts = new List<Layout>();

        public Layouts(Shape[] shapes)
        {
            this.shapes = shapes;
        }

        public void Load(PackReader reader)
        {
            layouts.Clear();
            for (int left = reader.ReadArray(); left > 0; left--)
            {
                var fields = new Field[ReadArrayOfAtLeast(reader, 1) - 1];
                string name = reader.ReadText();
                int type = Array.FindIndex(shapes, shape => shape.Name == name);
                for (int i = 0; i < fields.Length; i++)
                {
                    int count = ReadArrayOfAtLeast(reader, 2);
                    string fieldName = reader.ReadText();
                    fields[i].Index = type == Unknown ? Unknown : shapes[type].IndexOf(fieldName);
                    fields[i].Kind = reader.ReadText();
                    reader.Skip(count - 2);
                }
                layouts.Add(new Layout { Type = type, Fields = fields });
            }
        }

        public static int ReadArrayOfAtLeast(PackReader reader, int least)
        {
            int count = reader.ReadArray();
            if (count < least)
                throw new BadFrameException($"an array has {count} items, and needs {least}");
            return count;
        }

        /// <summary>Reads <c>type, entity, value...</c>, which are <paramref name="count"/> in all.</summary>
        public Item Read(PackReader reader, int count, List<string> names, List<Value> values)
        {
            int number = reader.ReadInt();
            var item = new Item { Type = Unknown, Entity = reader.ReadInt() };
            count -= 2;
            if (number >= 0 && number < layouts.Count && layouts[number].Type != Unknown)
            {
                Layout layout = layouts[number];
                item.Type = layout.Type;
                item.FirstValue = shapes[item.Type].AddBlanks(values);
                for (int i = 0; i < layout.Fields.Length && count > 0; i++, count--)
                {
                    Field field = layout.Fields[i];
                    if (field.Index == Unknown || reader.Kind == PackKind.Nil)
                        reader.Skip();
                    else
                        values[item.FirstValue + field.Index] = ReadValue(reader, field.Kind, names);
                }
            }
            reader.Skip(count);
            return item;
        }

        static Value ReadValue(PackReader reader, string kind, List<string> names)
        {
            if (kind == "int")
                return new Value { Number = reader.ReadInt() };
            if (kind == "bool")
                return new Value { Number = reader.ReadBool() ? 1 : 0 };
            if (kind == "name" && reader.Kind == PackKind.Number)
            {
                int index = reader.ReadInt();
                if (index < 0 || index >= names.Count)
                    throw new BadFrameException($"name {index} is not in the string table");
                return new Value { Text = names[index] };
            }
            if (kind == "name" || kind == "text")
                return new Value { Text = reader.ReadText() };
            reader.Skip();
            return default(Value);
        }
    }
}
